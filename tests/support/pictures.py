from io import BytesIO

from PIL import Image


def picture(size=(300, 200), kind="PNG", colour="#aa3355", mode="RGB", **saving):
    Image.new(mode, size, colour).save(file := BytesIO(), kind, **saving)
    return file.getvalue()


def opened(content):
    return Image.open(BytesIO(content))
