# What a freeze holds, and what it lets through.
variables: {n: 0}
entities:
  boss: {at: [300, 0], shape: {circle: 4}, variables: {loot: 5}, scripts: [Dies]}
  hall: {at: [300, 0], volume: {box: [40, 40]}, scripts: [Exits]}
levels:
  town: {start: [Town], entities: {vase: {}}}
trees:
  Town: {do: [{log: town}, {wait_for: Level.Shutdown}, {log: shut}]}
  Dies: {do: [{wait_for: Entity.Unspawned}, {log: "died ${self.loot}"}]}
  Exits: {do: {while: true, do: [{wait_for: Volume.Exit}, {log: "${name(event.other)} left"}]}}
  Quest: {do: [{wait_for: {event: Entity.Unspawned, at: boss}}, {log: won}]}
  Until: {do: [{wait_until: n == 1}, {log: one}]}
sequences:
  Kill: {length: 1s, freeze: true, tracks: [{events: [{at: 0.5s, do: {despawn: boss}}]}]}
  Leave: {length: 1s, freeze: true, tracks: [{events: [{at: 0.5s, do: {unload: town}}]}]}
  Still: {length: 3s, freeze: true, tracks: [{events: [{at: 0.5s, do: {set: {n: 1}}}]}]}
scenarios:
  a removal is heard while its entity still answers:
    - launch: Quest
    - tick: 1
    - launch: Kill
    - tick: 2s
    - expect_log: [boss left, won, died 5]
  and the same after a skip:
    - launch: Quest
    - tick: 1
    - launch: Kill
    - tick: 1
    - skip: true
    - tick: 2s
    - expect_log: [boss left, won, died 5]
  a level hears its own shutdown:
    - load: town
    - tick: 1
    - launch: Leave
    - tick: 2s
    - expect_log: [town, shut]
  a condition that comes true waits for the thaw:
    - launch: Until
    - launch: Still
    - tick: 2s
    - expect_log: []
    - tick: 2s
    - expect_log: [one]
