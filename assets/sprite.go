package assets

import "image"

// Sprite is one pose in art/sprites.png. art/sprites.json lists them by "sprite/pose".
type Sprite struct {
	X, Y, W, H   int  // of the first frame; the others follow to its right
	FootX, FootY int  // the point of a frame that stands on the entity's position
	Frames, FPS  int  `json:",omitempty"`
	LightY       int  `json:",omitempty"` // how far above the foot its light comes from
	Flat         bool `json:",omitempty"` // it lies under everything that stands
}

// Frame returns where the nth frame is, starting over after the last.
func (s Sprite) Frame(n int) image.Rectangle {
	return image.Rect(0, 0, s.W, s.H).Add(image.Pt(s.X+n%s.Frames*s.W, s.Y))
}
