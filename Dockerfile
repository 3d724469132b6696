FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --uid 10001 --home-dir /data --no-create-home riskbot \
    && install -d -o riskbot -g riskbot -m 700 /data

ENV RISKBOT_DATABASE=/data/riskbot.sqlite3
USER riskbot
WORKDIR /data
VOLUME /data

ENTRYPOINT ["riskbot"]
CMD ["serve"]
