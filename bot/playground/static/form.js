// Discord's modal.

import { byId, make } from "./dom.js";

const PARAGRAPH = 2;

export function openForm({ title, fields }, submit) {
  const dialog = byId("form");
  const labels = fields.map((field) => {
    const input = make(field.style === PARAGRAPH ? "textarea" : "input", {
      name: field.custom_id,
      value: field.value ?? "",
      placeholder: field.placeholder ?? "",
      required: field.required ?? true,
      maxLength: field.max_length ?? 4000,
      autocomplete: "off",
    });
    return make("label", {}, field.label, input);
  });
  const buttons = make(
    "div",
    { className: "row" },
    make("button", { className: "primary" }, "Submit"),
    make("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
  );
  const form = make("form", { method: "dialog" }, make("p", { className: "h2" }, title), ...labels, buttons);
  form.onsubmit = () => submit(Object.fromEntries(new FormData(form)));
  dialog.replaceChildren(form);
  dialog.showModal();
}
