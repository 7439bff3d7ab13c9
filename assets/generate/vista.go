package main

// The view from the terrace runs from skyTop down to the shore.
const skyTop, horizon, shore = 300, 478, 556

type weather struct {
	sky, sea     []ink
	cloud, glint ink
	land, orb    ink
	orbY, shade  int
}

var (
	stormy = weather{
		sky:   []ink{rgb(0x0b0c22), rgb(0x141a3c), rgb(0x24345e), rgb(0x48618a)},
		sea:   []ink{rgb(0x2b4570), rgb(0x182a4e), rgb(0x0f1a36)},
		cloud: rgb(0x2b3660), glint: moon, land: rgb(0x151a33), orb: rgb(0xe4eeff), orbY: 44, shade: -42,
	}
	sunrise = weather{
		sky:   []ink{rgb(0x35508e), rgb(0x6f7ab4), rgb(0xe0909a), rgb(0xffd596)},
		sea:   []ink{rgb(0xd89c94), rgb(0x5f7aa6), rgb(0x2f4f7e)},
		cloud: rgb(0xc98aa0), glint: rgb(0xffe9b0), land: rgb(0x4a4468), orb: cream, orbY: 18, shade: -10,
	}
)

func vista(c canvas, w weather) {
	top := c.Rect.Min.Y
	line := top + horizon - skyTop
	const orbX = 246
	c.gradient(0, top, 480, line-top, w.sky...)
	for star := range 90 {
		c.dot(noise(star, 1, 480), top+noise(star, 2, 140), faint(cream, -w.shade+noise(star, 3, 30)-20))
	}
	for r := 34; r > 12; r -= 7 {
		c.ellipse(orbX+60, line-w.orbY, r, r, faint(w.orb, 7))
	}
	c.ellipse(orbX+60, line-w.orbY, 11, 11, w.orb)
	for bank := range 13 {
		x, y := bank*41+noise(bank, 4, 30)-20, line-26-noise(bank, 5, 130)
		for lit, k := range []ink{mix(w.cloud, w.glint, 22), w.cloud} {
			for puff := range 6 {
				c.ellipse(x+puff*11-30, y+lit*2-noise(puff, bank, 6), 12+noise(bank, puff, 10), 2+min(puff, 5-puff), k)
			}
		}
	}
	c.gradient(0, line, 480, shore-horizon, w.sea...)
	for wave := range 420 {
		depth := noise(wave, 6, 76)
		c.rect(noise(wave, 7, 480), line+depth, 2+noise(wave, 8, 3+depth/6), 1, faint(w.glint, 5+noise(wave, 9, 12)))
		if wave%5 == 0 {
			c.rect(orbX+56-depth/3+noise(wave, 10, 6+depth*2/3), line+depth, 2+noise(wave, 11, 7), 1, faint(w.glint, 55))
		}
	}
	town(c, line, w)
	lighthouse(c, 110, line+14, w)
	balustrade(c, top+shore-skyTop, tone(stone, w.shade/2))
}

func town(c canvas, line int, w weather) {
	c.polygon(w.land, 352, line+6, 384, line-6, 424, line-22, 480, line-34, 480, line+16, 400, line+12)
	for house := range 22 {
		x := 378 + house*9%100 + noise(house, 1, 4)
		y := line + 8 - noise(house, 2, 8+(x-378)/3)
		c.rect(x, y-6, 8, 8, mix(w.land, w.glint, 8+noise(house, 3, 8)))
		c.polygon(mix(w.land, crimson, 22), x-1, y-6, x+4, y-11, x+8, y-6)
		c.rect(x+2+house%3, y-3, 1, 2, faint(oilskin, 30+noise(house, 4, 70)))
	}
}

func lighthouse(c canvas, x, foot int, w weather) {
	c.polygon(w.land, 0, foot+2, 40, foot-3, x-24, foot-8, x+18, foot-7, x+34, foot+4, x+52, foot+12, 60, foot+16, 0, foot+12)
	for rock := range 26 {
		c.rect(noise(rock, 1, x+30), foot+noise(rock, 2, 11), 3+noise(rock, 3, 6), 1, mix(w.land, w.glint, 14))
	}
	for y := range 56 {
		half := 6 + y/13
		c.round(x-half, foot-60+y, 2*half, 1, tone([]ink{paper, crimson}[(y+4)/12%2], w.shade))
	}
	c.rect(x-28, foot-14, 18, 10, tone(paper, w.shade-15))
	c.polygon(tone(slate, w.shade), x-31, foot-14, x-26, foot-21, x-10, foot-21, x-10, foot-14)
	c.rect(x-23, foot-11, 2, 3, oilskin)
	c.rect(x-1, foot-36, 2, 4, night)
	c.rect(x-9, foot-62, 18, 2, tone(iron, w.shade))
	c.rect(x-5, foot-71, 10, 9, tone(iron, w.shade))
	c.rect(x-4, foot-70, 3, 7, mix(w.cloud, w.glint, 25))
	c.rect(x+1, foot-70, 3, 7, mix(w.cloud, w.glint, 25))
	c.polygon(tone(crimson, w.shade), x-7, foot-71, x, foot-79, x+6, foot-71)
}

func balustrade(c canvas, foot int, k ink) {
	for x := 2; x < 480; x += 8 {
		c.round(x+1, foot-15, 2, 12, k)
		c.round(x, foot-9, 4, 4, k)
	}
	c.block(-1, foot-18, 482, 4, k)
	c.block(-1, foot-3, 482, 3, k)
	for x := 28; x < 480; x += 96 {
		c.block(x, foot-21, 10, 21, k)
		c.block(x-1, foot-23, 12, 3, tone(k, 12))
	}
}

func seascape() []strip {
	return []strip{
		still("dawn/idle", 480, shore-skyTop, 0, 0, func(c canvas) { vista(c, sunrise) }).flat(),
		moving("waves/idle", 160, 30, 0, 0, 6, 4, func(c canvas, frame int) {
			for crest := range 22 {
				age := (frame + crest) % 6
				size := min(age, 6-age)
				c.rect(noise(crest, 1, 150)+age-size, noise(crest, 2, 30), 2*size, 1, faint(moon, 12*size))
			}
		}),
		still("raindrop/idle", 1, 8, 0, 8, func(c canvas) { c.rect(0, 0, 1, 8, faint(moon, 40)) }),
		still("beacon/idle", 12, 12, 6, 6, func(c canvas) { c.ellipse(6, 6, 4, 4, oilskin); c.ellipse(6, 6, 2, 3, cream) }),
		still("beam/idle", 300, 61, 0, 30, func(c canvas) {
			c.each(0, 0, 300, 61, func(x, y int) {
				edge := 3 + x/11 - max(y-30, 30-y)
				c.dot(x, y, faint(rgb(0xffe9b0), min(max(edge, 0), 6)*(300-x)/34))
			})
		}),
		still("ship/idle", 52, 46, 26, 42, func(c canvas) {
			for i, x := range []int{15, 27, 38} {
				top := 8 - i%2*6
				c.rect(x, top, 1, 36-top, walnut)
				c.polygon(tone(paper, -30), x-4, top+3, x+4, top+3, x+3, top+11, x-6, top+12)
				c.polygon(tone(paper, -40), x-5, top+14, x+5, top+14, x+4, 31, x-8, 32)
				c.rect(x+1, top, 4, 2, plum)
			}
			c.line(1, 31, 10, 36, walnut)
			c.polygon(tone(walnut, -20), 6, 35, 40, 36, 41, 32, 49, 32, 46, 43, 13, 43)
			c.rect(10, 38, 36, 1, tone(brass, -30))
			c.rect(44, 34, 2, 2, oilskin)
		}).lit(8),
	}
}
