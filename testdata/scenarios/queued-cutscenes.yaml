# A cutscene that a level has queued does not start once that level is gone.
events: {Wail: {}, Leave: {}}
entities:
  hero: {shape: {circle: 8}, tags: [Player]}
levels:
  crypt:
    entities:
      tomb: {at: [100, 0], volume: {circle: 20}}
      ghost: {}
    start: [Door]
  attic:
    start: [Wail]
  cellar:
    start: [Launch]
  town: {}
trees:
  Wail: {do: {emit: Wail}}
  Launch: {do: {launch: Haunt}}
  Door: {do: [{wait_for: Leave}, {unload: crypt}, {load: town}, {emit: Wail}]}
sequences:
  Haunt: {tracks: [{events: [{at: 0s, do: {log: haunted}}, {at: 0.1s, do: {unload: crypt}}, {at: 0.2s, do: {log: over}}]}]}
  Other: {length: 0.5s}
triggers:
  - {id: Tomb, kind: area_enter, volume: tomb, sequence: Haunt, consume: true}
  - {id: Wailing, kind: gameplay_event, event: Wail, sequence: Haunt}
scenarios:
  queued by a volume:
    - load: crypt
    - launch: Other
    - tick: 2
    - teleport: {entity: hero, to: tomb}
    - tick: 2
    - unload: crypt
    - load: town
    - tick: 1s
    - expect_log: []
    - expect: not input_locked()
    # The trigger was not spent, and a cutscene that has started outlasts its level.
    - teleport: {entity: hero, to: [0, 0]}
    - load: crypt
    - tick: 2
    - teleport: {entity: hero, to: tomb}
    - tick: 1s
    - expect_log: [haunted, over]
  nor if the level has come back meanwhile:
    - load: crypt
    - launch: Other
    - tick: 2
    - teleport: {entity: hero, to: tomb}
    - tick: 2
    - teleport: {entity: hero, to: [0, 0]}
    - unload: crypt
    - load: crypt
    - tick: 1s
    - expect_log: []
  queued by an event at one of its entities:
    - load: crypt
    - launch: Other
    - tick: 2
    - emit: {event: Wail, to: ghost}
    - tick: 2
    - unload: crypt
    - tick: 1s
    - expect_log: []
  queued by an event from its script:
    - launch: Other
    - tick: 1
    - load: attic
    - tick: 2
    - unload: attic
    - tick: 1s
    - expect_log: []
  launched by its script:
    - launch: Other
    - tick: 1
    - load: cellar
    - tick: 2
    - unload: cellar
    - tick: 1s
    - expect_log: []
  it plays if the level stays:
    - launch: Other
    - tick: 1
    - load: attic
    - tick: 1s
    - expect_log: [haunted, over]
  or was already leaving:
    - load: crypt
    - launch: Other
    - tick: 2
    - emit: Leave
    - tick: 1s
    - expect_log: [haunted, over]
