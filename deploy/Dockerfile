# From the repository's root: docker build -f deploy/Dockerfile -t gamesum .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/gamesum && /opt/gamesum/bin/pip install --no-cache-dir '/source[postgres]'

FROM python:3.11-slim
COPY --from=build /opt/gamesum /opt/gamesum
RUN useradd --system --create-home gamesum && install -d -o gamesum -m 700 /data
USER gamesum
WORKDIR /data
VOLUME /data
ENV PATH=/opt/gamesum/bin:$PATH GAMESUM_DATABASE_URL=sqlite:////data/gamesum.db
CMD ["gamesum-bot"]
