"""The blank picture on which games are drawn."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from envs.drawing import palette

CAPTION_HEIGHT = 26
LEAST_WIDTH = 280  # room for a caption

font = cache(ImageFont.load_default)


def canvas(width: int, height: int, caption: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """A picture with a caption above `height` free pixels. It has a palette, so a GIF needs no conversion."""
    image = Image.new("P", (max(width, LEAST_WIDTH), CAPTION_HEIGHT + height), palette.INK)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, CAPTION_HEIGHT, width - 1, image.height), palette.PAPER)
    draw.text((6, CAPTION_HEIGHT // 2), caption, palette.PAPER, font(16), anchor="lm")
    return image, draw
