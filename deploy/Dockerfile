FROM python:3.13-slim
RUN useradd --system --home-dir /data --create-home merlouf
COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source
ENV MERLOUF_HOME=/data
USER merlouf
WORKDIR /data
ENTRYPOINT ["merlouf"]
