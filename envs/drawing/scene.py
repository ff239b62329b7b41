"""A frame that is a picture with a caption."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from rich.text import Text

from envs.drawing.canvas import CAPTION_HEIGHT, canvas

TERMINAL_SIZE = (72, 44)  # in pixels, two to a character


class Scene(NamedTuple):
    picture: Image.Image
    caption: str

    def image(self) -> Image.Image:
        image = canvas(*self.picture.size, self.caption)[0].convert("RGB")
        image.paste(self.picture, (0, CAPTION_HEIGHT))
        return image

    def text(self) -> Text:
        small = self.picture.copy()
        small.thumbnail(TERMINAL_SIZE)
        pixels, text = np.asarray(small), Text(no_wrap=True)
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=False):
            for top, bottom in zip(upper, lower, strict=True):
                text.append("\N{UPPER HALF BLOCK}", f"#{top.tobytes().hex()} on #{bottom.tobytes().hex()}")
            text.append("\n")
        return text.append(self.caption)
