FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && rm -r /source \
    && useradd --create-home translatio \
    && install --directory --owner=translatio --mode=700 /data /cache

USER translatio
ENV TRANSLATIO_HOME=/data TRANSLATIO_CACHE=/cache NUMBA_CACHE_DIR=/cache/numba PYTHONUNBUFFERED=1
VOLUME /data /cache
EXPOSE 8000
ENTRYPOINT ["translatio"]
CMD ["serve", "--host", "0.0.0.0"]
