FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY client client
COPY config config
COPY migrations migrations
COPY server server
RUN python -m venv /opt/barrowdeep \
    && /opt/barrowdeep/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data barrowdeep \
    && install --directory --owner barrowdeep --group barrowdeep --mode 700 /data
COPY --from=build /opt/barrowdeep /opt/barrowdeep
COPY deploy/health.py /opt/barrowdeep/health.py
# The compiled kernels go in the volume, since this user can write nowhere else.
ENV PATH=/opt/barrowdeep/bin:$PATH \
    BARROWDEEP_DATA=/data \
    BARROWDEEP_HOST=0.0.0.0 \
    NUMBA_CACHE_DIR=/data/cache
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 18350
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s CMD ["python", "/opt/barrowdeep/health.py"]
CMD ["barrowdeep-server"]
