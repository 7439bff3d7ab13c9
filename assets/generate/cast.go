package main

import "fmt"

// In a head, s is skin, h hair, a the hat, l its shine, t trim and b a blush. Capitals are shaded, but E is the
// part of an eye that stays when it shuts.
func cast() []strip {
	fair, tan, brown := rgb(0xf3c39c), rgb(0xd99c6c), rgb(0x9c6444)
	wren := doll{name: "wren", skin: fair, hair: rgb(0xb8482a), hat: oilskin, coat: oilskin, trim: teal, lantern: true, heads: [3]string{`
		................ ................ ......aaaa...... ....allaaaaA.... ...allaaaaaaA... ...aaaaaaaaAA...
		.aaaaaaaaaaaaAA. aaAAAAAAAAAAAAAA ..hhhhSShhSShH.. ..hhsessssesHH.. ..hssEssssEssH.. ..hbbssssssbbH..
		..hhssssSsssHH.. ...h.SSSSSS.hH.. ............hH.. ............Hh..`, `
		................ ................ ......aaaa...... ....allaaaaA.... ...allaaaaaaA... ...aaaaaaaaAA...
		..aAAAAAAAAAAA.. .aaaaaaaaaaaaAA. aaaaaaaaaaaaaAAA .AAAAAAAAAAAAAA. ..HHHHHHHHHHHH.. ..hhhhhhhhhhHH..
		...hhhhhhhhHH... ....HHhhhHHH.... .......hH....... .......Hh....... .......hH.......`, `
		................ ................ ......aaaa...... ....allaaaaA.... ...allaaaaaaA... ...aaaaaaaaAA...
		..aaaaaaaaaaaaa. .aaAAAAAAAAAAAA. aAAHhhhhhSShh... AA.Hhhhsssess... ...HhhssssEsss.. ...Hhhsssbbss...
		..hHHhssssssS... ..Hh..SSSSSS.... ..hH............`}}
	bram := doll{name: "bram", skin: tan, hair: rgb(0x5a3a2a), hat: steel, coat: navy, trim: crimson, halberd: true, heads: [3]string{`
		.......tt....... .......tt....... ......laaA...... ....allaaaaA.... ...allaaaaaaA... ...aaaaaaaaAA...
		.laaaaaaaaaaaAA. ..AAAAAAAAAAAA.. ...SSSSSSSSSS... ..sssessssessS.. ..sssEsbbsEssS.. ...shhhhhhhhS...
		..hhhHssssHhhh.. ....SSSSSSSS....`, `
		.......tt....... .......tt....... ......lttA...... ....allaaaaA.... ...allaaaaaaA... ...aaaaaaaaAA...
		.laaaaaaaaaaaAA. ..AAAAAAAAAAAA.. ...HHHHHHHHHH... ..shhhhhhhhhHS.. ..shhhhhhhhHHS.. ...hhhhhhhHHH...
		...sssssssSSS... ....SSSSSSSS....`, `
		.....tttt....... ...ttt.tt....... ......laaA...... ....allaaaaA.... ...allaaaaaaA... ...aaaaaaaaAA...
		.laaaaaaaaaaaAA. ..AAAAAAAAAAAA.. ...HHHSSSSSSS... ...hhhssssess... ...hhSssssEsbb.. ...Hhsssshhhhh..
		....sssshhssS... .....SSSSSSS....`}}
	pip := doll{name: "pip", skin: brown, hair: rgb(0x33222a), hat: moss, coat: rgb(0xc8744a), trim: paper, small: true, heads: [3]string{`
		................ ................ .......ww....... ......alaA...... ....allaaaaA.... ...alaaaaaaaA...
		...AaAaAaAaAA... ..hhhhhhhhhhhH.. ..hhshsshssshH.. ..hssessssessH.. ..sssEssssEssS.. ...bbssssssbb...
		...sssssSssss... .....SSSSSS.....`, `
		................ ................ .......ww....... ......alaA...... ....allaaaaA.... ...alaaaaaaaA...
		...AaAaAaAaAA... ..hhhhhhhhhhhH.. ..hhhhhhhhhhHH.. ..hhhhhhhhhhHH.. ..shhhhhhhhHHS.. ...hhhhhhhHHH...
		....HhHhHHHH.... .....SSSSSS.....`, `
		................ ................ .....ww......... .....aalaA...... ....allaaaaA.... ...alaaaaaaaA...
		...AaAaAaAaAA... ..hhhhhhhhhhhh.. ..Hhhhhhshssh... ..Hhhhssssess... ...HhSssssEsss.. ...Hhssssbbss...
		....sssssssss... ......SSSSS.....`}}
	odo := doll{name: "odo", skin: fair, hair: rgb(0xc9c6cf), coat: rgb(0x6f5a44), trim: paper, robed: true, heads: [3]string{`
		................ ................ ................ .....ssssss..... ....swwssssS.... ...sswssssssS...
		.hhssssssssssHH. .hhshhsssshhsHH. ..hsgggssgggsH.. ..ssgewggewgsS.. ..ssgEwssEwgsS.. ...ssggbbggsS...
		...sssSSSSsSS... .....SSSSSS.....`}}
	speaker := doll{name: "speaker", skin: brown, hair: rgb(0xeceaf2), hat: crimson, coat: crimson, trim: cream, robed: true, heads: [3]string{`
		...alaaaaaaaA... ...alaaggaaaA... ....laaggaaA.... ....laaaaaaA.... ....gggggggg.... ...hhhhhhhhhH...
		..hhhhsssshhHH.. ..hhsssssssshH.. .hhshhsssshhsHH. .hhssessssessHH. .hhssEssssEssHH. .hHgssssSsssgHH.
		.hh.sssbbsss.HH. .hH..SSSSSS..HH.`}}
	vane := doll{name: "vane", skin: rgb(0xecd0b4), hair: rgb(0x2c2438), hat: plum, coat: plum, trim: brass, robed: true, heads: [3]string{`
		.............ww. ............ww.. ....aaaaaaawwA.. ..allaaaaaagaAA. .alaaaaaaaaaaAA. ..AAAAAAAAAAAA..
		..hhhsshhsshhH.. ..hshsssssshsH.. ..hsshsssshssH.. ..sssessssessS.. ...ssEssSsEsS... ...shhhsshhhS...
		....sssbbssS.... .....SShhSS..... .......hh....... .......h........`}}
	admiral := doll{name: "admiral", skin: tan, hair: rgb(0xdcdde6), hat: rgb(0x28305a), coat: navy, trim: brass, robed: true, heads: [3]string{`
		................ ......gggg...... ....ggaaaagg.... ..ggaaawwaaagg.. ggaaaaawwaaaaAgg gaaaaaaaaaaaaAAg
		.ggggAAAAAAgggg. ..hSSSSSSSSSSH.. ..hshhsssshhsH.. ..hssesssEEEEH.. ..hssEsbbsEEsH.. ..hhshhhhhhsHH..
		..hhhhhSShhhHH.. ...hhhhhhhhHH... ....hhhhhhHH.... ......hhhH......`}}

	var strips []strip
	for _, d := range []doll{wren, bram, pip, odo, speaker, vane, admiral} {
		strips = append(strips, d.gestures()...)
		strips = append(strips, d.portrait())
	}
	for _, d := range []doll{wren, bram, pip} {
		strips = append(strips, d.walks()...)
	}
	dazed := func(stars, nod int) posture { return posture{sitting: true, shut: true, stars: stars, nod: nod} }
	huddled := posture{sitting: true, arm: folded, nod: 1}
	sniffing := posture{sitting: true, arm: folded, nod: 2, shut: true}
	strips = append(strips,
		bram.pose("stunned", 8, dazed(1, 0), dazed(2, 0), dazed(3, 0), dazed(4, 1), dazed(5, 1), dazed(6, 1)),
		pip.pose("sit", 3, huddled, huddled, huddled, sniffing, huddled, sniffing),
		odo.pose("write", 5, posture{arm: folded, nod: 2, shut: true}, posture{arm: folded, nod: 2, shut: true, stride: 1}),
		wren.pose("bow", 3, posture{side: back, sink: 1, nod: 1}, posture{side: back, sink: 3, nod: 3}, posture{side: back, sink: 3, nod: 3}),
		wren.pose("show", 0, posture{side: back, arm: raised}),
	)
	for i, coat := range []ink{teal, oak, plum, slate} {
		folk := []doll{pip, wren, pip, bram}[i]
		folk.name, folk.coat, folk.hat, folk.trim = fmt.Sprint("folk", i+1), coat, []ink{crimson, slate, paper, walnut}[i], sand
		folk.small, folk.lantern, folk.halberd = false, false, false
		rest := posture{side: back, arm: atEase, sink: 2}
		frames := []posture{rest, rest, rest, rest, {side: back, sink: 3}, {side: back, sink: 3}, rest}
		strips = append(strips, folk.pose("idle", 2, append(frames[i:], frames[:i]...)...))
	}
	return strips
}

func (d doll) gestures() []strip {
	up, down := posture{}, posture{sink: 1}
	return []strip{
		d.pose("idle", 4, up, up, up, down, down, down, up, up, posture{shut: true}, down, down, down),
		d.pose("talk", 4, posture{arm: folded}, posture{arm: folded, nod: 1}, posture{arm: pointing}, posture{arm: pointing, nod: 1}),
		d.pose("point", 3, posture{arm: pointing}, posture{arm: pointing, nod: 1}),
		d.pose("raise", 4, posture{arm: raised}, posture{arm: raised, sink: 1}),
		d.pose("strike", 4, posture{arm: raised}, posture{arm: pointing, sink: 1, nod: 1}),
		d.pose("slump", 0, posture{arm: folded, sink: 2, nod: 2, shut: true}),
	}
}

func (d doll) walks() []strip {
	var strips []strip
	for s, way := range [...]string{front: "down", back: "up", profile: "side"} {
		s := side(s)
		strips = append(strips,
			d.pose("walk_"+way, 8, posture{side: s, stride: 1, sink: 1}, posture{side: s}, posture{side: s, stride: -1, sink: 1}, posture{side: s}),
			d.pose("face_"+way, 1, posture{side: s}, posture{side: s, sink: 1}))
	}
	return strips
}

func (d doll) portrait() strip {
	return still(d.name+"/portrait", 20, 20, 0, 0, func(c canvas) {
		c.round(3, 16, 14, 4, d.coat)
		c.round(5, 15, 10, 2, d.trim)
		d.head(c, 2, 1, posture{})
		c.outline()
	})
}
