# The council in small, with every kind of script. Its hash is pinned, and the files beside it were made from it,
# so it does not change. No script keeps a number that comes from the physics, which differs between machines.
variables: {gold: 0, glow: 0.0, dice: 0, wave: 0.0, verdict: {type: text}, favourite: {type: entity}}
events:
  GameplayEvent.Cinematic.CouncilIntro: {}
  Talk: {topic: text}
prefabs:
  Footprint: {tags: [Decal], scripts: [Fade]}
  Elder: {tags: [Council.Elder], variables: {mood: 0.0}}
  Coin: {tags: [Coin], variables: {worth: 1}}
entities:
  hero: {external: true, shape: {circle: 8}, body: kinematic, tags: [Player], variables: {steps: 0}, scripts: [Prints]}
  crate: {at: [60, 11], shape: {box: [10, 10]}, body: dynamic}
  guard: {at: [200, 60], volume: {circle: 70, tag: Player}, scripts: [Guard]}
  Volume.CouncilAntechamber.Entry: {at: [300, 0], volume: {box: [60, 60], tag: Player}}
  Interactable.CouncilDoor: {at: [400, 0], interactable: {range: 32, prompt: Open}}
levels:
  vault:
    entities:
      chest: {at: [0, 300], variables: {open: false}}
      vase: {at: [20, 300]}
    start: [Vault]
start: [Quest, Candle, Story]

trees:
  Quest:
    variables: {found: 0}
    do:
      - repeat: 3
        as: round
        do:
          - spawn: {prefab: Coin, at: 'vec(round * 10, 100)', with: {worth: round + 1}}
            as: coin
          - set: {favourite: coin}
      - each: {tagged: Coin}
        as: coin
        do:
          - wait: 0.2s
          - set: {gold: gold + coin.worth, found: found + 1}
          - despawn: coin
      - do:
          - parallel:
              - countdown: {ticks: 40}
              - [{load: vault}, {wait_until: gold > 10}, {unload: vault}]
              - succeed: {timeout: 0.5s, do: {wait_for: Never}}
        finally:
          - set: {dice: int(random() * 1000), wave: sin(gold / 7)}
      - wait_for: {event: Interact, at: Interactable.CouncilDoor}
      - tag: {entity: event.other, tag: Cinematic.Council.AccessGranted}
      - wait_until: has(verdict)
      - load: vault
      - log: "${verdict} after ${found} coins, at ${weather()}"
  Vault:
    do:
      - wait: 0.3s
      - if: not chest.open
        then: [{set: {chest.open: true, gold: gold + 20}}, {despawn: vase}]
      - wait_for: Never
  Fade:
    do: [{wait: 0.5s}, {despawn: self}]

machines:
  Guard:
    states:
      Patrol:
        machine: Rounds
        history: true
        on: {Volume.Enter: Stunned}
        internal: {Talk: {log: "guard: ${event.topic}"}}
      Stunned:
        class: Dizzy
        defer: [Talk]
        after: {time: 1s, do: {wait: 0.2s}, to: Patrol}
  Rounds:
    states:
      North: {run: {walk: {to: [200, 64], speed: 10}}, done: South}
      South: {run: {walk: {to: [200, 56], speed: 10}}, done: North}

graphs:
  Prints:
    nodes:
      step: {on: Animation.Marker}
      foot: {toggle: {}}
      where: {query: 'position(self) + vec(0, 4)'}
      print: {spawn: {prefab: Footprint, at: where.value}}
      rest: {wait: 0.4s}
      count: {set: {self.steps: self.steps + 1}}
    wires: [step -> foot, foot.odd -> print, foot.even -> rest, rest -> count]
  Story:
    nodes:
      begin: {on: Level.Loaded}
      first: {once: {}}
      clock: {timer: 2s}
      hours: {counter: 0}
      chime: {graph: Chime}
    wires: [begin -> first, first -> clock.start, clock -> hours, hours -> chime.ring]
  Chime:
    nodes:
      ring: {input: ring}
      say_so: {log: dong}
    wires: [ring -> say_so]

sequences:
  Candle:
    ambient: true
    loop: ping_pong
    tracks:
      - property: glow
        keys: [{at: 0s, value: 0}, {at: 0.7s, value: 1, ease: in_out_sine}]
  Seq.DataModel.CouncilIntro:
    length: 1s
    freeze: true
    blend: {in: 0.2s, out: 0.2s}
    roles: {lead: instigator}
    tracks:
      - camera: [{at: 0s, look: [300, 0], zoom: 1}, {at: 1s, zoom: 2, ease: in_out_cubic}]
      - events: [{at: 0s, do: {log: intro}}, {at: 0.5s, do: {emit: {event: Talk, to: guard, data: {topic: intro}}}}]
  Seq.Composition.CouncilTrial:
    length: 2s
    roles: {elder: {spawn: Elder, at: [420, -40]}}
    tracks:
      - property: elder.position
        keys: [{at: 0s, value: [420, -40]}, {at: 1s, value: [420, -10], ease: out_back}]
      - sequences: [{at: 0.5s, play: Plea, with: {judge: elder}}]
      - events: [{at: 2s, do: {log: trial}}]
  Plea:
    length: 1s
    roles: {judge: required}
    tracks:
      - property: judge.mood
        keys: [{at: 1s, value: gold / 3, ease: in_expo}]
      - events:
          - at: 0.5s
            hold: true
            do:
              - say: {who: Elder, text: "You bring ${gold} gold."}
              - ask:
                  options:
                    - {text: Plead, do: [{wait: 0.1s}, {set: {verdict: pardon}}]}
                    - {text: Defy, do: {set: {verdict: exile}}}
  Seq.CouncilIntro.Abbreviated:
    length: 0.5s
    tracks: [{events: [{at: 0s, do: {log: short}}]}]
