package main

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
)

// unchanged is the palette's transparent colour, through which the frame before shows.
const unchanged = 0

// encode writes frames as a GIF in which each holds only the pixels that have changed.
func encode(w io.Writer, frames []*image.RGBA) error {
	palette := commonColours(frames)
	nearest := map[color.RGBA]uint8{}
	var film gif.GIF
	shown := make([]uint8, len(frames[0].Pix)/4)
	for _, frame := range frames {
		changes := image.NewPaletted(frame.Rect, palette)
		for i := range shown {
			c := pixel(frame, i)
			index, known := nearest[c]
			if !known {
				index = uint8(palette[1:].Index(c) + 1)
				nearest[c] = index
			}
			if shown[i] != index {
				shown[i], changes.Pix[i] = index, index
			}
		}
		film.Image, film.Delay = append(film.Image, changes), append(film.Delay, 100*ticksInFrame/60)
	}
	return gif.EncodeAll(w, &film)
}

func pixel(frame *image.RGBA, i int) color.RGBA {
	return color.RGBA{R: frame.Pix[4*i], G: frame.Pix[4*i+1], B: frame.Pix[4*i+2], A: 0xff}
}

// commonColours returns the colours that the frames use most, passing over each that is close to one already taken.
func commonColours(frames []*image.RGBA) color.Palette {
	counts := map[color.RGBA]int{}
	for _, frame := range frames {
		for i := 0; i < len(frame.Pix)/4; i += 7 {
			counts[pixel(frame, i)]++
		}
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	palette := color.Palette{unchanged: color.RGBA{}}
	for _, c := range colours {
		// The commonest, which are those of the panels, may be close together. The rarer ones must cover the rest.
		least := len(palette) / 10
		isClose := func(taken color.Color) bool {
			t := taken.(color.RGBA)
			return t.A != 0 && max(gap(c.R, t.R), gap(c.G, t.G), gap(c.B, t.B)) <= least
		}
		if len(palette) < 256 && !slices.ContainsFunc(palette, isClose) {
			palette = append(palette, c)
		}
	}
	return palette
}

func gap(a, b uint8) int { return int(max(a, b) - min(a, b)) }
