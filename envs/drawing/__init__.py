"""How games are shown: a film of frames, the palette, and the canvases that frames are drawn on."""
