package bench

import (
	"fmt"
	"strings"
	"testing/fstest"
)

// A chapter has one script of each kind and a second tree, 50 steps in all. # stands for its number.
const chapter = `variables:
  gold#: 0
  open#: false
events:
  Hit#:
    damage: int
prefabs:
  Guard#:
    shape:
      circle: 6
    tags: [Enemy.Guard#]
    variables:
      hp: 3
    scripts: [Watch#, Prints#]
trees:
  Quest#:
    variables:
      tries: 0
    do:
      - log: Chapter # begins
      - spawn:
          prefab: Guard#
          at: [#, 40]
        as: guard
      - wait_for:
          event: Hit#
          when: event.damage > 2
      - while: tries < 3 and not open#
        do:
          - wait: 1.5s
          - set:
              tries: tries + 1
              gold#: gold# + tries * #
          - if: gold# >= 10 && distance(hero, guard) < 200
            then:
              - set:
                  open#: true
            else:
              - log: "Still ${10 - gold#} short after ${tries} tries"
      - race:
          - wait_until: count_tagged('Enemy.Guard#') == 0
          - wait: 30s
      - selector:
          - run:
              script: Reward#
              with:
                rank: tries + 1
            when: open#
          - fail: The gate of chapter # stayed shut
      - tag: Chapter.Done#
      - emit: Alarm#
  Reward#:
    inputs:
      rank: int
    do:
      - repeat: rank
        do:
          - set:
              gold#: gold# + 5
          - wait: 250ms
      - each:
          tagged: Enemy.Guard#
        as: foe
        do:
          - despawn: foe
      - timeout: 5s
        do:
          - walk:
              entity: hero
              to: [#, 0]
              speed: 60
      - log: "Rank ${rank} earns ${gold#}"
machines:
  Watch#:
    start: Patrol
    states:
      Patrol:
        enter:
          - log: Guard # sets out
        run:
          - wait: 4s
          - log: Guard # turns
        on:
          Hit#:
            when: event.damage > 0
            do:
              - set:
                  self.hp: self.hp - event.damage
            to: Stunned
          Alarm#: Chase
        done: Patrol
      Stunned:
        enter:
          - tag:
              entity: self
              tag: Stunned
        exit:
          - untag:
              entity: self
              tag: Stunned
        defer: [Alarm#]
        after:
          time: 2s
          to: Patrol
      Chase:
        run:
          - wait_until: distance(self, hero) < # + 16
          - log: Guard # has caught up
        done: Patrol
graphs:
  Prints#:
    nodes:
      hit:
        on: Hit#
      where:
        query: position(self) + vec(0, #)
      hard:
        branch: hit.damage > 5
      first:
        once: {}
      knock:
        teleport:
          entity: self
          to: where.value
      ouch:
        log: "Guard # takes ${hit.damage}"
      shrug:
        log: Guard # shrugs
      pay:
        set:
          gold#: gold# + 1
    wires:
      - hit -> hard
      - hard.true -> first
      - first -> knock
      - knock -> ouch
      - hard.false -> shrug
      - shrug -> pay
sequences:
  Intro#:
    length: 4s
    roles:
      lead: instigator
    tracks:
      - property: lead.position
        keys:
          - {at: 0s, value: [#, 0]}
          - {at: 2s, value: [#, 90], ease: in_out_cubic}
      - camera:
          - {at: 0s, look: lead, zoom: 1}
          - {at: 3s, look: [#, 0], zoom: 2}
      - subtitles:
          - {at: 0s, for: 2s, who: Elder, text: Welcome to chapter #.}
      - events:
          - at: 1s
            do:
              - log: The bell of chapter # rings
              - set:
                  gold#: 1
              - tag: Chapter.Seen#
          - at: 2s
            do:
              - if: tagged('Chapter.Done#')
                then:
                  - log: Back in chapter #
                else:
                  - log: New to chapter #
              - disable: Door#
          - at: 4s
            do:
              - enable: Door#
              - launch: Quest#
              - log: The intro of chapter # ends
triggers:
  - id: Enter#
    kind: area_enter
    volume: Door#
    sequence: Intro#
    consume: true
`

const world = `entities:
  hero:
    external: true
    shape:
      circle: 8
    tags: [Player]
levels:
  world:
    file: world.tmx
start: [world]
`

// largeProject generates a project with five scripts, 50 steps and 20 map objects a chapter.
// A thousand chapters are ten times a big game. Without split, they all stand in one file.
func largeProject(chapters int, split bool) fstest.MapFS {
	files := fstest.MapFS{"game/world.yaml": {Data: []byte(world)}}
	var tmx, joined strings.Builder
	tmx.WriteString(`<map orientation="orthogonal" tilewidth="16" tileheight="16"><objectgroup name="objects">` + "\n")
	for i := range chapters {
		text := strings.ReplaceAll(chapter, "#", fmt.Sprint(i))
		if split {
			files[fmt.Sprintf("game/chapters/%d.yaml", i)] = &fstest.MapFile{Data: []byte(text)}
		} else {
			joined.WriteString("---\n" + text)
		}
		for j := range 20 {
			name, class := "", [...]string{"Solid", "Interactable", "Decoration", fmt.Sprint("Guard", i)}[j%4]
			if j == 0 {
				name, class = fmt.Sprint("Door", i), "Volume"
			}
			fmt.Fprintf(&tmx, `<object id="%d" name="%s" type="%s" x="%d" y="%d" width="24" height="16"/>`+"\n",
				20*i+j+1, name, class, 700*(i%32)+32*j, 100*(i/32))
		}
	}
	files["game/chapters.yaml"] = &fstest.MapFile{Data: []byte(joined.String())}
	files["game/world.tmx"] = &fstest.MapFile{Data: []byte(tmx.String() + "</objectgroup></map>\n")}
	return files
}
