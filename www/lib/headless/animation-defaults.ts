// Shared with the command's help text.
export const DEFAULT_FRAME_COUNT = 100;
export const DEFAULT_FPS = 25;
