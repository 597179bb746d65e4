FROM python:3.13-slim
COPY requirements.txt /src/
RUN pip install --no-cache-dir -r /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src && rm -r /src && useradd --create-home club
USER club
ENV SHEEPCLUB_DATA=/home/club/data PYTHONUNBUFFERED=1
WORKDIR /home/club
EXPOSE 8000
CMD ["sheepclub", "start", "--host", "0.0.0.0", "--no-jobs"]
