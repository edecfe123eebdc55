FROM python:3.13-slim AS build
WORKDIR /src
RUN python -m venv /opt/venv
# The dependencies get a layer of their own, which a change to the code leaves alone.
COPY requirements.txt ./
RUN /opt/venv/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . ./
RUN /opt/venv/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
COPY --from=build /opt/venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH PYTHONUNBUFFERED=1
WORKDIR /app
RUN install -d -o 10001 -g 10001 /app/data
USER 10001:10001
VOLUME /app/data
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["gridmaster", "health"]
ENTRYPOINT ["gridmaster"]
CMD ["run"]
