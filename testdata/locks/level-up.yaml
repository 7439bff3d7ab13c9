# goal: won => ok
# The game sends each event to the hero, whom the triggers need as their instigator.
variables: {won: false, cheered: false}
events: {LevelUp: {}, Crowned: {}}
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
sequences:
  Cheer: {tracks: [{events: [{at: 0s, do: {set: {cheered: true}}}]}]}
  Crown: {roles: {lead: instigator}, tracks: [{events: [{at: 0s, do: {set: {won: cheered}}}]}]}
triggers:
  - {id: Cheer, kind: gameplay_event, event: LevelUp, by: Player, sequence: Cheer}
  - {id: Crown, kind: gameplay_event, event: Crowned, sequence: Crown}
