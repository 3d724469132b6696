"""The hello, the rules, and help that fits the moment."""
