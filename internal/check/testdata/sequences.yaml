variables: {n: 1}
start: [Started, town, Story]
entities:
  torch: {scripts: [Flicker]}
levels:
  town: {start: [Market]}
trees:
  Story: {do: [{play: Played}, {launch: "Ending${n}"}, {stop: Stopped}]}
sequences:
  Started: {length: 1s}
  Flicker: {length: 1s, ambient: true}
  Market: {length: 1s}
  Played: {length: 1s, tracks: [{sequences: [{at: 0s, play: Part}]}]}
  Part: {length: 1s}
  Ending1: {length: 1s}
  Tested: {length: 1s}
  Stopped: {length: 1s} # warn never-played
scenarios:
  as the game does:
    - launch: Tested
