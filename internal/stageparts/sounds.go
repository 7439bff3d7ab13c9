package stageparts

import "io"

// Sounds are the clips that a stage's view can play, which the editor offers and draws.
type Sounds interface {
	// Names returns all of them, in order.
	Names() []string
	// Open returns one from its start, or nil if it cannot be played.
	Open(clip string) Sound
}

// Sound is a decoded clip: stereo float32, as Ebitengine's decoders give it. Its Length is in bytes.
type Sound interface {
	io.ReadSeeker
	Length() int64
	SampleRate() int
}
