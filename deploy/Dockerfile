# From the top of the repository: docker build -f deploy/Dockerfile -t sendledger .
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/sendledger \
    && /opt/sendledger/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.13-slim
RUN useradd --system --uid 10001 sendledger \
    && install -d -o sendledger -m 700 /var/lib/sendledger
COPY --from=build /opt/sendledger /opt/sendledger
ENV PATH=/opt/sendledger/bin:$PATH SENDLEDGER_DATA_DIR=/var/lib/sendledger
USER sendledger
WORKDIR /var/lib/sendledger
VOLUME /var/lib/sendledger
# The second is for SMTP intake, which is off until it is configured.
EXPOSE 8025 2587
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8025/readyz')"]
ENTRYPOINT ["sendledger"]
CMD ["serve", "--host", "0.0.0.0"]
