package main

// A doll is a person: a head drawn by hand for each side, on a body that is posed.
type doll struct {
	name             string
	heads            [3]string
	skin, hair       ink
	hat, coat, trim  ink
	small, robed     bool
	lantern, halberd bool
}

type side int

const (
	front side = iota
	back
	profile
)

type gesture int

const (
	atEase gesture = iota
	raised
	pointing
	folded
)

// A posture is one frame of a pose.
type posture struct {
	side    side
	stride  int // -1, 0 or 1
	sink    int // of the whole upper body
	nod     int // of the head alone
	arm     gesture
	shut    bool // eyes
	sitting bool
	stars   int // which frame of them, from 1
}

const dollWidth, dollHeight, dollFoot = 32, 48, 44

func (d doll) pose(name string, fps int, frames ...posture) strip {
	return moving(d.name+"/"+name, dollWidth, dollHeight, dollWidth/2, dollFoot, len(frames), fps,
		func(c canvas, frame int) { d.paint(c, frames[frame]) }).lit(12)
}

func (d doll) paint(c canvas, p posture) {
	const mid = dollWidth / 2
	hem, torso := dollFoot-5, 13
	if d.small {
		hem, torso = dollFoot-4, 9
	}
	if p.sitting {
		hem, torso = dollFoot-2, torso-1
	}
	neck := hem - torso + p.sink
	if d.halberd && !p.sitting {
		c.rect(mid+9, neck-16, 1, dollFoot-neck+15-p.sink, oak)
		c.stamp(mid+8, neck-20, ".s... .s... .s.ss Sssss .S.sS .S..S", map[rune]ink{'s': steel, 'S': tone(steel, -30)})
	}
	d.legs(c, p, hem)
	d.body(c, p, neck, hem)
	d.head(c, mid-8, neck-14+p.nod, p)
	d.arms(c, p, neck, torso-5)
	c.outline()
	c.shadow(mid, dollFoot, 8, 2)
	if p.stars > 0 {
		orbit := [6][2]int{{-9, 0}, {-5, 2}, {4, 2}, {8, 0}, {4, -2}, {-5, -2}}
		for star := range 3 {
			at := orbit[(p.stars+2*star)%6]
			c.stamp(mid+at[0]-1, neck-18+at[1], ".y. ywy .y.", map[rune]ink{'y': oilskin, 'w': cream})
		}
	}
}

func (d doll) head(c canvas, x, y int, p posture) {
	inks := map[rune]ink{
		's': d.skin, 'S': tone(d.skin, -20), 'b': mix(d.skin, crimson, 28), 'e': night, 'E': night,
		'h': d.hair, 'H': tone(d.hair, -28), 'a': d.hat, 'A': tone(d.hat, -28), 'l': tone(d.hat, 40),
		't': d.trim, 'g': brass, 'w': cream,
	}
	if p.shut {
		inks['e'] = d.skin
	}
	c.stamp(x, y, d.heads[p.side], inks)
}

func (d doll) legs(c canvas, p posture, hem int) {
	for _, leg := range [2]int{-1, 1} {
		x, lift, toe := dollWidth/2+(leg*5-3)/2, max(0, 2*leg*p.stride), 0
		switch {
		case p.sitting:
			c.block(x+leg*4, dollFoot-2, 4, 4, walnut)
			continue
		case p.side == profile:
			x, lift, toe = dollWidth/2-2+3*leg*p.stride, 0, 1
		}
		c.rect(x, hem-1, 3, dollFoot-hem-lift, tone(iron, 10*leg-15))
		c.rect(x, dollFoot-2-lift, 3+toe, 3, tone(walnut, 8*leg))
	}
}

func (d doll) body(c canvas, p posture, neck, hem int) {
	const mid = dollWidth / 2
	half := 5
	if p.side == profile || d.small {
		half = 4
	}
	if d.robed {
		hem = dollFoot - 1
	}
	for y := neck; y <= hem; y++ {
		flare := half + (y-neck)/6
		c.round(mid-flare, y, 2*flare, 1, d.coat)
		if y == hem {
			c.rect(mid-flare, y, 2*flare, 1, faint(night, 25))
		}
	}
	if !d.robed {
		c.rect(mid-half-1, hem-5, 2*half+2, 1, walnut)
	}
	switch {
	case p.side == front && d.robed:
		c.rect(mid-4, neck, 2, hem-neck, d.trim)
		c.rect(mid+2, neck, 2, hem-neck, tone(d.trim, -15))
	case p.side == front:
		c.rect(mid, neck, 1, hem-neck, tone(d.coat, -35))
		c.rect(mid-1, hem-5, 2, 1, brass)
		c.rect(mid-3, neck+2, 2, 3, d.trim)
	}
	c.round(mid-half, neck, 2*half, 2, d.trim)
}

func (d doll) arms(c canvas, p posture, neck, length int) {
	const mid = dollWidth / 2
	hand := func(x, y int) { c.rect(x, y, 2, 2, d.skin) }
	hang := func(x, length, shade int, carries bool) {
		c.rect(x, neck+2, 2, length-1, tone(d.coat, shade))
		hand(x, neck+length)
		if carries && d.lantern {
			c.stamp(x-1, neck+length+2, ".ii. iiii ywwy ywwy yyyy iiii", map[rune]ink{'i': iron, 'y': rgb(0xffc55c), 'w': cream})
		}
	}
	if p.side == profile {
		hang(mid-1+2*p.stride, length, -22, true)
		return
	}
	reach := 7
	if d.small {
		reach = 6
	}
	if p.arm == folded {
		c.rect(mid-reach, neck+2, 2, 4, tone(d.coat, -8))
		c.rect(mid+reach-2, neck+2, 2, 4, tone(d.coat, -32))
		c.rect(mid-reach+1, neck+5, 2*reach-2, 2, tone(d.coat, -20))
		hand(mid-2, neck+5)
		hand(mid+p.stride, neck+5)
		return
	}
	hang(mid-reach, length+p.stride, -8, true)
	switch p.arm {
	case raised:
		c.polygon(tone(d.coat, -15), mid+5, neck+1, mid+8, neck-5, mid+10, neck-5, mid+7, neck+4)
		hand(mid+9, neck-7)
	case pointing:
		c.rect(mid+5, neck+2, 6, 3, tone(d.coat, -15))
		hand(mid+11, neck+2)
		c.dot(mid+13, neck+2, d.skin)
	default:
		hang(mid+reach-2, length-p.stride, -32, false)
	}
}
