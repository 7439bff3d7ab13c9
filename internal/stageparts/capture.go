package stageparts

// InputCapture is the input that the inspector is using, and that the view must therefore not act on.
type InputCapture struct {
	Keyboard bool  // all keys, while a field is being typed in
	Mouse    bool  // the left button and the cursor
	Keys     []int // the inspector's shortcuts, as ebiten.Keys; this package does not link Ebitengine
}
