# A kletka contest. docs/reference/machines.md has the commands, for Podman and Docker.

FROM debian:12-slim AS tools
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
        ca-certificates g++ libseccomp2 pandoc poppler-utils python3 \
 && rm -rf /var/lib/apt/lists/*

FROM tools AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-dev python3-venv
COPY pyproject.toml setup.py README.md /source/
COPY src /source/src
RUN python3 -m venv /opt/kletka && /opt/kletka/bin/pip install --no-cache-dir '/source[postgres]'

FROM tools
# Debian's packages of more languages, as `kletka languages` names them.
ARG LANGUAGES="default-jdk-headless fp-compiler"
RUN apt-get update \
 && apt-get install -y --no-install-recommends $LANGUAGES \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --uid 1000 kletka \
 && install -d -o kletka -g kletka -m 700 /contest
COPY --from=build /opt/kletka /opt/kletka
ENV PATH=/opt/kletka/bin:$PATH LANG=C.UTF-8
USER kletka
VOLUME /contest
EXPOSE 8000
ENTRYPOINT ["kletka"]
CMD ["contest", "serve", "/contest", "--host", "0.0.0.0"]
