package view

import (
	"slices"
	"sync"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// Ebitengine looks at the fingers once a tick, so it misses a tap that begins and ends between two, as happens whenever
// a frame is slow. The browser's own events have those too.
var touchStarts struct {
	listen  sync.Once
	touches []Touch // since the tick
	tick    int64   // in which they were last taken
	taken   []Touch // for that tick, so that each of several views gets them
}

// appendMissedTaps appends the fingers that have come down since the last tick, and are gone again.
func appendMissedTaps(touches []Touch) []Touch {
	s := &touchStarts
	s.listen.Do(func() {
		if document := js.Global().Get("document"); document.Truthy() {
			document.Call("addEventListener", "touchstart", js.FuncOf(noteTouchStart), true)
		}
	})
	if s.tick != ebiten.Tick() {
		s.tick, s.taken, s.touches = ebiten.Tick(), s.touches, s.taken[:0]
	}
	for _, started := range s.taken {
		if !slices.ContainsFunc(touches, func(t Touch) bool { return t.ID == started.ID }) {
			touches = append(touches, started)
		}
	}
	return touches
}

func noteTouchStart(_ js.Value, args []js.Value) any {
	canvas, started := args[0].Get("target"), args[0].Get("changedTouches")
	width, height := ebiten.ScreenSize()
	if canvas.Get("tagName").String() != "CANVAS" || width == 0 || height == 0 {
		return nil
	}
	// The game's screen is scaled to fit the canvas, and centred on it.
	area := canvas.Call("getBoundingClientRect")
	areaWidth, areaHeight := area.Get("width").Float(), area.Get("height").Float()
	scale := min(areaWidth/float64(width), areaHeight/float64(height))
	for i := range started.Length() {
		touch := started.Index(i)
		touchStarts.touches = append(touchStarts.touches, Touch{ebiten.TouchID(touch.Get("identifier").Int()), flow.Vec{
			X: (touch.Get("clientX").Float()-area.Get("left").Float()-areaWidth/2)/scale + float64(width)/2,
			Y: (touch.Get("clientY").Float()-area.Get("top").Float()-areaHeight/2)/scale + float64(height)/2,
		}})
	}
	return nil
}
