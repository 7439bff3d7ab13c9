enums:
  Item: [herb, key] # : enum Item defined, enum member Item/herb defined, enum member Item/key defined
variables:
  clé: 0 # : variable clé defined
  bag: {type: list of Item, value: [key]} # : variable bag defined, enum Item read, enum member Item/key read
  friend: {type: entity, value: door} # : variable friend defined, entity door read
events:
  Hit: {damage: int} # : event Hit defined, event field Hit/damage defined
actions:
  shake: {fields: {force: float}} # : action shake defined, action field shake/force defined
choosers:
  Mood: [{when: clé > 1, value: glad}, sad] # : chooser Mood defined, variable clé read
prefabs:
  Rat: {tags: [Enemy], variables: {hp: 3}} # : prefab Rat defined, tag Enemy set, entity variable hp defined
entities:
  door: {prefab: Rat, scripts: [Guard], volume: {circle: 1}} # : entity door defined, prefab Rat read, script Guard started
levels:
  cave: {start: Wiring} # : level cave defined, script Wiring started
start: [cave, Main] # : level cave started, script Main started
trees:
  Pay: # : script Pay defined
    inputs: {clé: int} # : variable Pay/clé defined
    do: {log: "😀 \"${clé}\""} # : variable Pay/clé read
  Main: # : script Main defined
    - set: {clé: clé + 1, "door.hp": 2} # : variable clé set, variable clé read, entity door read, entity variable hp set
    - unset: [friend] # : variable friend cleared
    - run: {script: Pay, on: door, with: {clé: 1}} # : script Pay started, entity door read, variable Pay/clé set
    - wait_for: {event: Hit, at: door} # : event Hit heard, entity door read
      as: hit # : variable Main/hit defined, variable Main/hit set
    - emit: {event: Hit, data: {damage: event.damage}} # : event Hit emitted, event field Hit/damage set, event field Hit/damage read
    - shake: {force: hit.damage} # : action shake called, action field shake/force set, variable Main/hit read, event field Hit/damage read
    - teleport: {entity: door, to: [1 , clé]} # : entity door moved, variable clé read
    - wait_until: true and

        clé > 1 # : variable clé read
    - wait_until: 'tagged(''Enemy'') or ''herb'' in bag' # : function tagged called, tag Enemy read, enum member Item/herb read, variable bag read
    - if: in_state(door, 'Guard', 'Calm') # : function in_state called, entity door read, script Guard read, state Guard/Calm read
      then: {log: "${choose('Mood')}"} # : function choose called, chooser Mood read
    - spawn: {prefab: Rat, name: pet, with: {hp: 1}} # : prefab Rat started, entity pet defined, entity variable hp set
    - {untag: Enemy, when: clé > 2, enabled: false} # : tag Enemy cleared, variable clé read
    - unload: cave # : level cave stopped
machines:
  Guard: # : script Guard defined
    states:
      Calm: # : state Guard/Calm defined
        defer: Bell # : event Bell heard
        on:
          Hit: # : event Hit heard, event Hit heard
            - {when: self.hp < 1, to: end} # : entity variable hp read
            - Calm # : state Guard/Calm started
graphs:
  Wiring: # : script Wiring defined
    nodes:
      a: {on: Hit} # : node Wiring/a defined, event Hit heard
      b: {log: "${a.damage}"} # : node Wiring/b defined, node Wiring/a read, event field Hit/damage read
      out: {play: Intro} # : node Wiring/out defined, script Intro started
    wires:
      - a.out -> b -> out # : node Wiring/a read, node Wiring/b read, node Wiring/out read
sequences:
  Part: {length: 1s, roles: {who: required}} # : script Part defined, variable Part/who defined
  Intro: # : script Intro defined
    roles: {door: door} # : variable Intro/door defined, entity door read
    tracks:
      - {property: door.hp, keys: [{at: 1s, value: 1}]} # : variable Intro/door read, entity variable hp set
      - sequences: [{at: 0s, play: Part, with: {who: door}}] # : script Part started, variable Part/who set, variable Intro/door read
triggers:
  - {id: Enter, kind: area_enter, volume: door, sequence: Intro, by: Enemy} # : trigger Enter defined, entity door read, script Intro started, tag Enemy read
scenarios:
  it pays: [{expect: clé == 1}] # : scenario it pays defined, variable clé read
