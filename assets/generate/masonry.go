package main

// courses lays stones of w by h in staggered rows.
func courses(c canvas, w, h int, k ink) {
	r := c.Rect
	for row := 0; row*h < r.Dy(); row++ {
		for x := r.Min.X - row%2*w/2; x < r.Max.X; x += w {
			y := r.Min.Y + row*h
			c.block(x, y, w, h, tone(k, noise(x, y, 16)-11))
			if noise(y, x, 7) == 0 {
				c.line(x+w/3, y+1, x+w/2, y+h/2, faint(night, 22))
			}
		}
	}
	c.each(r.Min.X, r.Min.Y, r.Dx(), r.Dy(), func(x, y int) {
		if noise(x/2, y, 41) == 0 {
			c.dot(x, y, faint(night, 10))
		}
	})
}

func chequer(c canvas, a, b ink) {
	const w, h = 22, 16
	r := c.Rect
	c.each(0, 0, r.Dx()/w+1, r.Dy()/h+1, func(i, j int) {
		x, y := r.Min.X+i*w, r.Min.Y+j*h
		c.block(x, y, w, h, tone([2]ink{a, b}[(i+j)%2], noise(i, j, 8)-5))
		c.line(x+2+noise(i, j, 9), y+2, x+10+noise(j, i, 9), y+4+noise(x, y, 9), faint(cream, 7))
	})
}

// room paints the thickness of its walls and its back wall, which is height tall above the floor's top edge.
func room(c canvas, x, floor, w, depth, height int, k ink) {
	top := floor - height
	c.block(x-16, top-12, w+32, height+depth+28, rgb(0x35324a))
	c.rect(x-2, top-2, w+4, height+depth+4, rgb(0x56516c))
	courses(c.clip(x, top, w, height), 20, 9, k)
	c.block(x, top, w, 5, tone(k, 10))
	for panel := x; panel < x+w; panel += 16 {
		c.block(panel, floor-20, 16, 20, walnut)
		c.block(panel+3, floor-15, 10, 11, tone(walnut, -16))
	}
	c.block(x, floor-22, w, 3, oak)
}

// skirt darkens a floor where it meets the walls.
func skirt(c canvas) {
	r := c.Rect
	for _, d := range []int{2, 5, 9} {
		c.rect(r.Min.X, r.Min.Y, r.Dx(), d, faint(night, 14))
		c.rect(r.Min.X, r.Min.Y, d, r.Dy(), faint(night, 10))
		c.rect(r.Max.X-d, r.Min.Y, d, r.Dy(), faint(night, 10))
	}
}

func carpet(c canvas, x, y, w, h int, k ink) {
	c.rect(x, y, w, h, tone(k, -25))
	c.rect(x+2, y+2, w-4, h-4, mix(brass, k, 30))
	c.rect(x+3, y+3, w-6, h-6, k)
	c.each(x+6, y+6, w-12, h-12, func(i, j int) {
		u, v := (i-x-w/2+800)%16-8, (j-y)%16-8
		if d := max(u, -u) + max(v, -v); d == 6 || d == 0 {
			c.dot(i, j, faint(brass, 26))
		}
	})
}

func window(c canvas, x, top, radius, bottom int, panes ...ink) {
	c.arch(x, top-3, radius+3, bottom+2, tone(stone, 18))
	c.arch(x, top-1, radius+1, bottom, night)
	glass := newCanvas(2*radius+1, bottom-top)
	glass.arch(radius, 0, radius, bottom-top, cream)
	glass.each(0, 0, 2*radius+1, bottom-top, func(i, j int) {
		u, v := i-radius+j+70, radius-i+j+70
		if glass.NRGBAAt(i, j).A > 0 && u%7 != 0 && v%7 != 0 && i != radius {
			c.dot(x-radius+i, top+j, tone(panes[noise(u/7, v/7, len(panes))], 10-j/2))
		}
	})
	c.block(x-radius-5, bottom, 2*radius+11, 3, tone(stone, 22))
}

func banner(c canvas, x, top, length int, k ink) {
	c.polygon(faint(night, 30), x-8, top, x+12, top, x+12, top+length+2, x+2, top+length-4, x-8, top+length+2)
	c.polygon(brass, x-10, top, x+10, top, x+10, top+length, x, top+length-6, x-10, top+length)
	c.polygon(k, x-9, top, x+9, top, x+9, top+length-2, x, top+length-8, x-9, top+length-2)
	c.rect(x+6, top, 2, length-5, faint(night, 18))
	c.block(x-13, top-1, 27, 3, oak)
	emblem(c, x, top+length/3)
}

func shelves(c canvas, x, bottom, w, rows int, jars bool) {
	top := bottom - rows*13 - 3
	c.block(x, top, w, bottom-top, oak)
	for row := range rows {
		y := top + 3 + row*13
		c.rect(x+2, y, w-4, 11, tone(walnut, -55))
		for i := x + 3; i < x+w-6; {
			k := tone([]ink{crimson, teal, paper, navy, moss, sand}[noise(i, y, 6)], -12)
			wide, tall := 2+noise(y, i, 2), 7+noise(i+1, y, 4)
			if jars {
				c.round(i+1, y+11-tall, 2, 2, paper)
				c.round(i, y+13-tall, 4, tall-2, k)
				i += 6 + noise(i, row, 4)
				continue
			}
			c.rect(i, y+11-tall, wide, tall, k)
			c.rect(i, y+7, wide, 1, faint(brass, 70))
			i += wide + noise(i, row, 9)/7*2
		}
	}
}
