variables: {n: 1}
start: [Main, town]
prefabs: {Rat: {scripts: Gnaw}}
levels:
  town: {start: [Market, cellar]}
  cellar: {}
  cave: {}
  floor2: {}
  menu: {}
  attic: {} # warn never-loaded: load it in a scenario
trees:
  Main:
    - run: Ran
    - launch: Side${n}
    - load: cave
    - load: floor${n}
    - unload: attic
    - stop: Stopped
    - {launch: SwitchedOff, enabled: false}
    - jump: Next
  Ran: [{log: a}]
  Side1: [{log: a}]
  Next: [{log: a}]
  Gnaw: [{log: a}]
  ByTheGame: [{log: a}]
  Stopped: [{log: a}] # warn never-started: launch it in a scenario
  SwitchedOff: [{log: a}] # warn never-started
  Itself: [{wait: 1s}, {jump: Itself}] # warn never-started
machines:
  Market: {states: {Open: {machine: Inner}}}
  Inner: {states: {Idle: {}}}
  Lost: {states: {Idle: {}}} # warn never-started
graphs:
  Outer: {nodes: {part: {graph: Part}}} # warn never-started
  Part: {nodes: {start: {input: go}}}
scenarios:
  as the game does:
    - launch: ByTheGame
    - load: menu
