package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	_ "image/png" // the format of the pictures
	"io/fs"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gosmallcaps"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// A sprite has poses by name.
type sprite map[string]assets.Sprite

type art struct {
	hall, moonlight, sheet   *ebiten.Image
	halo                     *ebiten.Image
	sprites                  map[string]sprite
	body, small, menu        text.Face
	name, title, narrowTitle text.Face
}

func loadArt(files fs.FS) (*art, error) {
	var problems error
	picture := func(name string) *ebiten.Image {
		data, err := fs.ReadFile(files, "art/"+name+".png")
		decoded, _, unreadable := image.Decode(bytes.NewReader(data))
		if problems = errors.Join(problems, err, unreadable); decoded == nil {
			return nil
		}
		return ebiten.NewImageFromImage(decoded)
	}
	font := func(ttf []byte, size float64) text.Face {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(ttf))
		problems = errors.Join(problems, err)
		return &text.GoTextFace{Source: source, Size: size}
	}
	a := &art{
		hall: picture("hall"), moonlight: picture("moonlight"), sheet: picture("sprites"), halo: halo(), sprites: map[string]sprite{},
		body: font(gomedium.TTF, 19), small: font(gomedium.TTF, 15), name: font(gosmallcaps.TTF, 19), title: font(gosmallcaps.TTF, 62),
		menu: font(gomedium.TTF, 24), narrowTitle: font(gosmallcaps.TTF, 42),
	}
	var index map[string]assets.Sprite
	data, err := fs.ReadFile(files, "art/sprites.json")
	problems = errors.Join(problems, err, json.Unmarshal(data, &index))
	for key, frames := range index {
		name, pose, _ := strings.Cut(key, "/")
		if a.sprites[name] == nil {
			a.sprites[name] = sprite{}
		}
		a.sprites[name][pose] = frames
	}
	return a, problems
}

const haloRadius = 64

func halo() *ebiten.Image {
	pixels := image.NewAlpha(image.Rect(0, 0, 2*haloRadius, 2*haloRadius))
	for y := range 2 * haloRadius {
		for x := range 2 * haloRadius {
			near := max(0, 1-math.Hypot(float64(x-haloRadius), float64(y-haloRadius))/haloRadius)
			pixels.SetAlpha(x, y, color.Alpha{A: uint8(255 * near * near * (3 - 2*near))})
		}
	}
	return ebiten.NewImageFromImage(pixels)
}

func (a *art) frame(s assets.Sprite, n int) *ebiten.Image {
	return a.sheet.SubImage(s.Frame(n)).(*ebiten.Image)
}

var borderColor = color.NRGBA{0x9a, 0x7a, 0x42, 0xff}

// dress gives a view the game's own look.
func (a *art) dress(v *view.View) {
	v.Theme.Face, v.Theme.NameFace, v.Theme.LetterSound = a.body, a.name, "blip"
	v.Theme.Border = borderColor
	// A speaker's sprite is named after one of the words of their name.
	v.Theme.Portrait = func(who string) *ebiten.Image {
		for word := range strings.FieldsSeq(strings.ToLower(who)) {
			if portrait, ok := a.sprites[word]["portrait"]; ok {
				return a.frame(portrait, 0)
			}
		}
		return nil
	}
	// An entity's position is at its feet, and prompts and barks go above its head.
	const height = 24
	prompt, paintBarks := v.Pieces.Prompt, v.Pieces.Barks
	v.Pieces.Barks = func(screen *ebiten.Image, barks []view.Bark) {
		_, zoom := v.Camera()
		for i := range barks {
			barks[i].At.Y -= height * zoom
		}
		paintBarks(screen, barks)
	}
	v.Pieces.Prompt = func(screen *ebiten.Image, p *view.Prompt) {
		_, zoom := v.Camera()
		p.At.Y -= height * zoom
		prompt(screen, p)
	}
}
