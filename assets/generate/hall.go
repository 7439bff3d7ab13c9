package main

// The rooms stand where council/hall.tmx puts their walls.
const hallWidth, hallHeight = 1136, 672

var (
	anteWindows    = []int{540, 612, 828}
	chamberWindows = []int{572, 868}
)

func hall() canvas {
	c := newCanvas(hallWidth, hallHeight)
	c.rect(0, 0, hallWidth, hallHeight, night)
	vista(c.clip(0, skyTop, 480, shore-skyTop), stormy)
	terrace(c.clip(0, shore, 480, hallHeight-shore))
	chamber(c)
	store(c)
	antechamber(c)
	return c
}

func terrace(c canvas) {
	courses(c.clip(0, shore, 480, 60), 24, 12, slate)
	for puddle := range 9 {
		x, y := 20+puddle*52+noise(puddle, 1, 20), shore+14+noise(puddle, 2, 38)
		c.ellipse(x, y, 9+noise(puddle, 3, 9), 3, faint(navy, 55))
		c.ellipse(x+7, y+2, 8, 2, faint(navy, 45))
		c.rect(x-4, y-1, 7, 1, faint(moon, 45))
	}
	c.rect(0, shore, 480, 4, faint(night, 30))
	courses(c.clip(0, 620, 480, 52), 18, 8, tone(slate, -30))
	for x := 0; x < 480; x += 30 {
		c.block(x, 614, 30, 8, tone(stone, -10))
	}
	for x := 48; x < 480; x += 96 {
		c.arch(x, 632, 30, hallHeight, tone(stone, -35))
		c.arch(x, 636, 26, hallHeight, tone(navy, -75))
	}
}

func antechamber(c canvas) {
	room(c, 496, 448, 448, 184, 80, stone)
	floor := c.clip(496, 448, 448, 184)
	courses(floor, 28, 16, mix(sand, stone, 50))
	carpet(floor, 508, 558, 190, 36, teal)
	carpet(floor, 696, 444, 49, 154, crimson)
	carpet(floor, 838, 462, 92, 66, navy)
	skirt(floor)
	for _, x := range []int{480, 944} {
		courses(c.clip(x, 524, 16, 28), 16, 7, tone(stone, -20))
		courses(c.clip(x, 552, 16, 48), 16, 12, tone(sand, -15))
	}
	for _, x := range anteWindows {
		window(c, x, 382, 11, 420, moon, mix(moon, navy, 35))
	}
	banner(c, 668, 378, 44, crimson)
	banner(c, 772, 378, 44, crimson)
	shelves(c, 856, 452, 40, 5, false)
	shelves(c, 897, 452, 40, 5, false)
	c.arch(720, 378, 31, 448, tone(stone, -40))
	c.arch(720, 379, 30, 448, tone(sand, 10))
	for y := 412; y < 448; y += 9 {
		c.rect(690, y, 61, 1, tone(sand, -30))
	}
	c.arch(720, 385, 24, 448, night)
	c.block(715, 374, 11, 11, brass)
	// A sea chart hangs between the windows.
	c.block(562, 388, 29, 24, brass)
	c.rect(564, 390, 25, 20, mix(teal, paper, 45))
	c.polygon(paper, 564, 390, 580, 390, 573, 397, 575, 403, 564, 408)
	c.rect(582, 402, 2, 2, crimson)
}

func store(c canvas) {
	room(c, 960, 496, 160, 136, 64, tone(sand, -18))
	floor := c.clip(960, 496, 160, 136)
	courses(floor, 52, 7, mix(oak, slate, 25))
	floor.ellipse(1084, 530, 22, 5, faint(navy, 50))
	floor.ellipse(1068, 536, 12, 3, faint(navy, 40))
	floor.rect(1072, 531, 9, 1, faint(moon, 50))
	skirt(floor)
	shelves(c, 966, 499, 44, 4, true)
	window(c, 1040, 446, 7, 468, moon)
	shelves(c, 1070, 499, 44, 4, true)
}

func chamber(c canvas) {
	room(c, 528, 128, 384, 216, 104, mix(stone, sand, 45))
	floor := c.clip(528, 128, 384, 216)
	chequer(floor, mix(sand, paper, 25), mix(slate, sand, 35))
	floor.ellipse(720, 244, 53, 35, tone(brass, -25))
	floor.ellipse(720, 244, 51, 33, tone(navy, -15))
	floor.ellipse(720, 244, 40, 26, mix(navy, brass, 45))
	floor.ellipse(720, 244, 39, 25, navy)
	floor.polygon(mix(navy, paper, 40), 696, 228, 720, 238, 744, 228, 730, 244, 744, 260, 720, 250, 696, 260, 710, 244)
	floor.polygon(brass, 720, 213, 727, 239, 768, 244, 727, 249, 720, 275, 713, 249, 672, 244, 713, 239)
	carpet(floor, 696, 282, 49, 70, crimson)
	for step := 2; step >= 0; step-- {
		x, w, h := 616-step*8, 208+step*16, 50+step*8
		floor.block(x, 128, w, h, tone(sand, -32))
		floor.block(x, 126, w, h-2, tone(sand, 8-6*step))
	}
	skirt(floor)
	window(c, 720, 36, 34, 100, oilskin, moon, teal, moon, crimson, mix(moon, navy, 50))
	c.polygon(night, 713, 62, 727, 62, 731, 100, 709, 100)
	c.polygon(cream, 715, 63, 725, 63, 729, 100, 711, 100)
	c.rect(713, 76, 15, 7, crimson)
	c.ellipse(720, 55, 8, 8, night)
	c.ellipse(720, 55, 7, 7, oilskin)
	c.ellipse(720, 55, 4, 4, cream)
	for _, x := range chamberWindows {
		window(c, x, 44, 13, 98, moon, mix(moon, navy, 35))
	}
	banner(c, 640, 36, 62, navy)
	banner(c, 800, 36, 62, plum)
	for i, x := range []int{668, 720, 772} {
		c.arch(x, 118-i%2*8, 13, 160, brass)
		c.arch(x, 120-i%2*8, 11, 160, tone([]ink{navy, crimson, plum}[i], -45))
	}
}

// moonlight is the light that is there before any lamp is lit, at half the size. Mid-grey leaves a colour as it is.
func moonlight() canvas {
	c := newCanvas(hallWidth/2, hallHeight/2)
	c.rect(0, 0, hallWidth/2, hallHeight/2, rgb(0x272a46))
	c.rect(0, 0, hallWidth/2, 178, rgb(0x15162a))
	c.gradient(256, 6, 208, 172, rgb(0x33334c), rgb(0x383850), rgb(0x222238))
	c.rect(0, 0, 240, hallHeight/2, rgb(0x808080))
	c.gradient(0, shore/2-8, 240, 66, rgb(0x808080), rgb(0x525a78), rgb(0x485070), rgb(0x3a4060))
	shaft := func(x, top, radius, bottom, floor int) {
		x, top, radius, bottom, floor = x/2, top/2, radius/2, bottom/2, floor/2
		c.arch(x, top, radius, bottom, rgb(0x8088a0))
		c.polygon(faint(moon, 6), x-radius, bottom, x+radius, bottom, x+radius+18, floor+32, x-radius+16, floor+32)
		c.polygon(faint(moon, 17), x-radius+8, floor+8, x+radius+9, floor+8, x+radius+18, floor+32, x-radius+16, floor+32)
	}
	for _, x := range anteWindows {
		shaft(x, 382, 11, 420, 448)
	}
	for _, x := range chamberWindows {
		shaft(x, 44, 13, 98, 128)
	}
	shaft(1040, 446, 7, 468, 496)
	c.arch(360, 18, 17, 50, rgb(0x909090))
	for reach := 10; reach < 50; reach += 8 {
		c.polygon(faint(moon, 4), 240, 276, 240+reach, 276-reach/8, 240+reach, 300+reach/8, 240, 300)
	}
	return c
}
