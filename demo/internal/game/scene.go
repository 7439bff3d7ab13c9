package game

import (
	"cmp"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/flow"
)

// A figure is an entity as it looks in this frame.
type figure struct {
	assets.Sprite
	frame                          int
	at                             flow.Vec
	rotation, stretch, alpha, glow float64
}

// A scene draws a world. All it knows of an entity is the variables of the prefab Prop.
type scene struct {
	*art
	entities []ecs.Entity
	figures  []figure
	light    *ebiten.Image
	camera   ebiten.GeoM
	seconds  float64
}

func (s *scene) draw(screen *ebiten.Image, w *world) {
	s.camera, s.seconds = w.view.GeoM(screen), float64(w.stage.Tick())/float64(w.stage.TickRate())
	s.entities, s.figures = w.stage.AppendTagged(s.entities[:0], "Drawn"), s.figures[:0]
	for _, entity := range s.entities {
		if f, ok := s.pose(w, entity); ok {
			s.figures = append(s.figures, f)
		}
	}
	slices.SortStableFunc(s.figures, func(a, b figure) int { return cmp.Compare(a.depth(), b.depth()) })

	screen.DrawImage(s.hall, &ebiten.DrawImageOptions{GeoM: s.camera, Filter: ebiten.FilterPixelated})
	for _, f := range s.figures {
		s.drawFigure(screen, f)
	}
	rain := w.stage.Get("rain").Float()
	s.drawLight(screen, w.stage.Get("daylight").Float(), w.flash*rain)
	s.drawRain(screen, rain)
	s.drawEmotes(screen, w)
}

func (f figure) depth() float64 {
	if f.Flat {
		return 0
	}
	return f.at.Y
}

// pose picks a sequence's clip, or else the entity's own pose, or else the way it walks or faces.
func (s *scene) pose(w *world, entity ecs.Entity) (f figure, ok bool) {
	e := w.stage.On(entity)
	f = figure{at: e.Position(), rotation: e.Rotation(), stretch: e.Get("stretch").Float(), alpha: e.Get("alpha").Float(), glow: e.Get("glow").Float()}
	poses := s.sprites[e.Get("sprite").Text()]
	if clip, playing := w.stage.Frame().ClipOf(e.ID()); playing {
		f.Sprite, ok = poses[clip.Name]
		if f.frame = int(clip.Offset.Seconds() * float64(f.FPS)); !clip.Loop {
			f.frame = min(f.frame, f.Frames-1)
		}
		return f, ok
	}
	gait, verb := w.gaits.of[e.ID()], "face_"
	if gait.walking {
		verb = "walk_"
	}
	for _, pose := range [...]string{e.Get("pose").Text(), verb + gait.way, "idle"} {
		if f.Sprite, ok = poses[pose]; !ok {
			continue
		}
		if pose == verb+"side" && gait.left {
			f.stretch = -f.stretch
		}
		if f.frame = int(s.seconds * float64(f.FPS)); !gait.walking {
			f.frame += int(e.ID() % 64) // so that they do not all breathe together
		}
		break
	}
	return f, ok
}

func (s *scene) drawFigure(screen *ebiten.Image, f figure) {
	op := ebiten.DrawImageOptions{Filter: ebiten.FilterPixelated}
	op.GeoM.Translate(-float64(f.FootX), -float64(f.FootY))
	op.GeoM.Scale(f.stretch, 1)
	op.GeoM.Rotate(f.rotation * math.Pi / 180)
	op.GeoM.Translate(f.at.X, f.at.Y)
	op.GeoM.Concat(s.camera)
	op.ColorScale.ScaleAlpha(float32(f.alpha))
	if f.alpha > 0 {
		screen.DrawImage(s.frame(f.Sprite, f.frame), &op)
	}
}

func (s *scene) drawEmotes(screen *ebiten.Image, w *world) {
	const lasts = 100 // ticks
	now := w.stage.Tick()
	w.emotes = slices.DeleteFunc(w.emotes, func(e emote) bool { return now < e.since || now > e.since+lasts })
	for _, e := range w.emotes {
		entity, alive := w.stage.Entity(e.who)
		if mark, ok := s.sprites["emote"][e.mark]; ok && alive {
			at := w.stage.On(entity).Position()
			at.Y -= 24 + min(float64(now-e.since), 8)
			s.drawFigure(screen, figure{Sprite: mark, at: at, stretch: 1, alpha: 1})
		}
	}
}
