"""A photo of a document as a PDF of one page, so that it is read as any scan is."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from sayso.documents.model import Source
from sayso.documents.refusals import damaged
from sayso.workspace.names import child
from sayso.workspace.scratch import scratch_folder

ENDINGS = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".webp")
_A4_INCHES, _MOST_PIXELS = 11.69, 3508


@contextmanager
def as_scan(source: Source) -> Iterator[Source]:
    import numpy as np
    from PIL import Image, ImageFilter, ImageOps, ImageSequence

    pages = []
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source.path) as image:
            for frame in ImageSequence.Iterator(image) if image.format == "TIFF" else [image]:
                upright = ImageOps.exif_transpose(frame).convert("RGBA")
                upright.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
                white = Image.new("RGBA", upright.size, "white")
                grey = Image.alpha_composite(white, upright).convert("L")
                # Divided by the brightness of the paper nearby, which takes the shadows out.
                paper = grey.reduce(16).filter(ImageFilter.MaxFilter(5)).resize(grey.size)
                even = np.asarray(grey, np.float32) * 255 / np.maximum(np.asarray(paper), 1)
                pages.append(Image.fromarray(even.clip(0, 255).astype(np.uint8)))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise damaged(source) from error
    with scratch_folder() as folder:
        path, dpi = child(folder, "scan.pdf"), max(pages[0].size) / _A4_INCHES
        pages[0].save(path, save_all=True, append_images=pages[1:], resolution=dpi, quality=95)
        yield Source(path, source.name)
