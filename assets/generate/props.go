package main

func flame(c canvas, x, y, size, frame int) {
	lean := [4]int{0, 1, 0, -1}[frame%4]
	for i, k := range []ink{ember, oilskin, cream} {
		r := size - i*(size+1)/3
		c.ellipse(x, y-r, r, r, k)
		c.polygon(k, x-r, y-r, x+lean*(1+size/3), y-3*r-2-noise(frame, i, 3), x+r, y-r)
	}
}

func lampStand(c canvas) {
	c.round(10, 26, 4, 20, iron)
	c.round(9, 34, 6, 2, brass)
	c.polygon(iron, 10, 43, 13, 43, 18, 49, 5, 49)
	for row := range 5 {
		c.round(3+row, 22+row, 18-2*row, 1, brass)
	}
	c.ellipse(11, 21, 8, 1, tone(brass, -55))
	c.outline()
	c.shadow(12, 49, 9, 2)
}

func cask(c canvas, x, y int, wood ink, branded bool) {
	c.round(x+1, y+3, 16, 19, wood)
	c.round(x, y+7, 18, 11, wood)
	for stave := 3; stave < 18; stave += 4 {
		c.rect(x+stave, y+5, 1, 17, faint(night, 22))
	}
	c.round(x, y+7, 18, 2, iron)
	c.round(x, y+18, 18, 2, iron)
	c.ellipse(x+8, y+3, 8, 3, tone(wood, 22))
	c.ellipse(x+8, y+3, 6, 2, tone(wood, -15))
	if branded {
		c.stamp(x+5, y+11, "w...w w...w .w.w. .w.w. ..w..", map[rune]ink{'w': cream})
	}
}

func candle(c canvas, x, y, frame int) {
	c.rect(x-2, y, 5, 1, brass)
	c.round(x-1, y-5, 3, 5, paper)
	flame(c, x, y-6, 1, frame)
}

func door(c canvas, gap int) {
	c.arch(24, 0, 23, 62, mix(oilskin, cream, 45))
	leaves := newCanvas(49, 62)
	leaves.arch(24, 0, 23, 62, oak)
	leaves.each(0, 0, 49, 62, func(x, y int) {
		if leaves.NRGBAAt(x, y).A == 0 {
			return
		}
		k := tone(oak, noise(x/6, 1, 14)-noise(x, y/5, 8)-14)
		switch {
		case x == 24:
			k = night
		case y%18 == 2 && x%6 == 3:
			k = brass
		case y%18 > 0 && y%18 < 4:
			k = iron
		case x%6 == 0:
			k = tone(oak, -45)
		}
		leaves.dot(x, y, k)
	})
	for _, x := range []int{19, 29} {
		leaves.ellipse(x, 45, 3, 3, brass)
		leaves.ellipse(x, 45, 1, 1, walnut)
	}
	c.each(0, 0, 49, 62, func(x, y int) {
		from := x + gap
		if x > 24 {
			from = x - gap
		}
		if k := leaves.NRGBAAt(from, y); k.A > 0 && (x > 24) == (from > 24) && c.NRGBAAt(x, y).A > 0 {
			c.dot(x, y, tone(k, -gap))
		}
	})
}

func bell(c canvas, swing int) {
	c.round(2, 4, 3, 38, walnut)
	c.round(25, 4, 3, 38, walnut)
	c.block(1, 2, 28, 4, oak)
	for row, half := range []int{2, 4, 5, 5, 5, 5, 5, 6, 6, 7, 8, 8} {
		c.round(15-half+swing*row/6, 7+row, 2*half, 1, brass)
	}
	c.line(15-swing, 19, 15, 32, paper)
	c.round(14, 32, 3, 4, crimson)
	c.outline()
	c.shadow(15, 41, 14, 2)
}

func props() []strip {
	return []strip{
		still("lamp/idle", 24, 52, 12, 49, lampStand).lit(32),
		moving("lamp/lit", 24, 52, 12, 49, 4, 9, func(c canvas, frame int) { lampStand(c); flame(c, 11, 21, 5, frame) }).lit(32),
		moving("lamp/spit", 24, 52, 12, 49, 4, 12, func(c canvas, frame int) {
			lampStand(c)
			flame(c, 11, 21, 1+frame%2*2, frame)
			for spark := range 5 {
				c.dot(2+noise(spark, frame, 20), 2+noise(frame, spark+9, 16), oilskin)
			}
		}).lit(32),
		moving("candles/idle", 20, 44, 10, 41, 4, 7, func(c canvas, frame int) {
			c.round(9, 16, 3, 24, brass)
			c.round(6, 39, 9, 3, brass)
			c.rect(3, 19, 15, 1, brass)
			c.outline()
			for i, x := range []int{4, 10, 16} {
				candle(c, x, 18-i%2*3, frame+i)
			}
		}).lit(32),
		still("streetlamp/idle", 16, 62, 8, 59, func(c canvas) {
			c.round(7, 16, 3, 42, iron)
			c.round(5, 52, 7, 8, iron)
			c.polygon(iron, 8, 1, 14, 6, 2, 6)
			c.polygon(oilskin, 3, 6, 13, 6, 11, 16, 5, 16)
			c.ellipse(8, 11, 2, 3, cream)
			c.outline()
		}).lit(48),
		still("barrel/idle", 22, 28, 11, 20, func(c canvas) { cask(c, 2, 2, oak, false); c.outline(); c.shadow(11, 23, 10, 3) }),
		still("casks/idle", 44, 46, 22, 39, func(c canvas) {
			pine := mix(oak, sand, 45)
			cask(c, 3, 20, pine, true)
			cask(c, 22, 20, pine, true)
			cask(c, 12, 2, pine, true)
			c.outline()
			c.shadow(22, 42, 21, 3)
		}),
		still("crate/idle", 26, 32, 13, 24, func(c canvas) {
			c.block(2, 2, 22, 9, tone(oak, 18))
			c.block(2, 10, 22, 18, oak)
			c.block(5, 13, 16, 12, tone(oak, -22))
			c.line(5, 24, 20, 13, tone(oak, 12))
			c.line(6, 24, 20, 14, oak)
			c.outline()
		}),
		moving("desk/idle", 60, 40, 30, 35, 4, 7, func(c canvas, frame int) {
			c.block(3, 22, 54, 14, walnut)
			for x := 6; x < 54; x += 17 {
				c.block(x, 25, 14, 9, tone(walnut, -18))
			}
			c.block(1, 14, 58, 9, oak)
			c.block(23, 15, 14, 6, paper)
			for i, k := range []ink{crimson, teal, paper, navy} {
				c.block(4+i%2, 17-3*i, 12, 3, k)
			}
			c.rect(41, 16, 3, 3, night)
			c.line(42, 15, 45, 9, cream)
			c.outline()
			candle(c, 52, 18, frame)
		}).lit(24),
		still("ledger/idle", 26, 32, 13, 29, func(c canvas) {
			c.round(11, 12, 4, 16, walnut)
			c.block(6, 27, 14, 3, walnut)
			c.block(2, 4, 22, 12, crimson)
			c.block(3, 3, 10, 11, paper)
			c.block(13, 3, 10, 11, paper)
			for y := 5; y < 12; y += 2 {
				c.rect(5, y, 4+noise(y, 1, 3), 1, slate)
				c.rect(15, y, 4+noise(y, 2, 3), 1, slate)
			}
			c.outline()
			c.shadow(13, 29, 9, 2)
		}),
		still("bench/idle", 52, 24, 26, 12, func(c canvas) {
			c.round(4, 2, 3, 20, walnut)
			c.round(45, 2, 3, 20, walnut)
			c.block(2, 2, 48, 6, oak)
			c.block(1, 11, 50, 7, tone(oak, 10))
			c.outline()
			c.shadow(26, 20, 25, 3)
		}),
		still("pew/idle", 100, 20, 50, 17, func(c canvas) {
			c.block(2, 5, 96, 13, walnut)
			for x := 5; x < 92; x += 23 {
				c.block(x, 9, 21, 7, tone(walnut, -18))
			}
			c.block(1, 3, 98, 4, oak)
			c.outline()
		}),
		still("pillar/idle", 26, 84, 13, 78, func(c canvas) {
			c.round(5, 8, 16, 66, stone)
			for x := 7; x < 20; x += 4 {
				c.rect(x, 12, 1, 58, faint(night, 16))
			}
			c.round(3, 7, 20, 4, stone)
			c.block(1, 1, 24, 7, tone(stone, 10))
			c.round(3, 69, 20, 4, stone)
			c.block(1, 73, 24, 8, stone)
			c.outline()
		}),
		still("fern/idle", 30, 36, 15, 32, func(c canvas) {
			for leaf := range 15 {
				x, y := 2+leaf*25/14, 2+max(leaf-7, 7-leaf)*2+noise(leaf, 3, 4)
				c.polygon(tone(moss, noise(leaf, 1, 40)-25), 14, 25, x, y, x+2, y+4)
			}
			c.round(10, 25, 10, 8, rgb(0xb0603e))
			c.round(8, 23, 14, 3, rgb(0xb0603e))
			c.outline()
			c.shadow(15, 32, 9, 2)
		}),
		still("rail/idle", 52, 22, 26, 19, func(c canvas) {
			for x := 3; x < 50; x += 44 / 4 {
				c.round(x, 6, 3, 14, oak)
			}
			c.block(1, 4, 50, 3, brass)
			c.outline()
		}),
		still("tribunal/idle", 184, 34, 92, 31, func(c canvas) {
			c.block(3, 12, 178, 20, walnut)
			for x := 7; x < 176; x += 19 {
				c.block(x, 16, 17, 13, tone(walnut, -18))
			}
			c.block(1, 7, 182, 6, oak)
			for i, x := range []int{40, 92, 144} {
				c.polygon([]ink{navy, crimson, plum}[i], x-11, 8, x+11, 8, x+11, 25, x, 30, x-11, 25)
				c.rect(x-11, 13, 23, 1, brass)
				emblem(c, x, 15)
			}
			c.outline()
		}),
		still("door/idle", 49, 62, 24, 62, func(c canvas) { door(c, 0) }).lit(10).flat(),
		moving("door/opening", 49, 62, 24, 62, 8, 6, func(c canvas, frame int) { door(c, 3*frame) }).lit(10).flat(),
		still("door/open", 49, 62, 24, 62, func(c canvas) { door(c, 21) }).lit(10).flat(),
		still("bell/idle", 30, 44, 15, 41, func(c canvas) { bell(c, 0) }),
		moving("bell/ring", 30, 44, 15, 41, 4, 8, func(c canvas, frame int) { bell(c, [4]int{2, 0, -2, 0}[frame]) }),
		still("footprint/idle", 5, 3, 2, 1, func(c canvas) { c.ellipse(2, 1, 2, 1, faint(rgb(0x141c38), 55)) }).flat(),
		mark("alarm", ".rr. .rr. .rr. .rr. .... .rr."),
		mark("puzzle", "rrr. ...r .rr. .r.. .... .r.."),
		mark("joy", ".... r..r rrrr rrrr .rr. ...."),
	}
}

// mark is a small speech bubble.
func mark(name, picture string) strip {
	return still("emote/"+name, 12, 15, 6, 14, func(c canvas) {
		c.rect(2, 1, 8, 10, cream)
		c.rect(1, 2, 10, 8, cream)
		c.polygon(cream, 4, 11, 7, 11, 5, 14)
		c.stamp(4, 3, picture, map[rune]ink{'r': crimson})
		c.outline()
	})
}

// emblem is the town's arms: a tower that shines.
func emblem(c canvas, x, y int) {
	c.stamp(x-5, y, "g....g....g .g..www..g. ....www.... .g.ggggg.g. g...ggg...g ....ggg.... ....ggg.... ...ggggg... ..ggggggg..",
		map[rune]ink{'g': brass, 'w': cream})
}
