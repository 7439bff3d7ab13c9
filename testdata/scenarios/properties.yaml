properties:
  hp: int
variables:
  fled: false
choosers:
  Mood: [{when: boss.rage > 5, value: angry}, {value: calm}]
prefabs:
  Ogre: {variables: {rage: 0}}
entities:
  boss: {prefab: Ogre}
trees:
  Beaten: {do: [{wait_until: boss.hp < 0}, {log: beaten}]}
  Angry: {do: [{wait_until: boss.rage > 5}, {log: angry}]}
  Near: {do: [{wait_until: "distance(boss, [50, 0]) < 1"}, {log: near}]}
  Over: {do: [{wait_until: boss.rage < 1 or fled}, {log: over}]}
  Calm: {do: [{wait_until: "choose('Mood') == 'calm' and (boss.rage ?? 0) == 0"}, {log: calm}]}
  Gone: {do: [{wait_until: not alive(boss)}, {log: gone}]}
scenarios:
  a property is read, set and waited on:
    - launch: Beaten
    - expect: boss.hp == 0
    - set: {boss.hp: boss.hp + 5}
    - tick: 2
    - expect: boss.hp == 5 and running('Beaten')
    - set: {boss.hp: -1}
    - tick: 1
    - expect_log: [beaten]
  a wait outlasts a respawn:
    - launch: Angry
    - launch: Near
    - launch: Beaten
    - launch: Gone
    - despawn: boss
    - tick: 3
    - expect_log: [gone]
    - spawn: {prefab: Ogre, name: boss, at: [50, 0]}
    - tick: 1
    - expect_log: [near]
    - set: {boss.rage: 6, boss.hp: -1}
    - tick: 1
    - expect_log: [angry, beaten]
  an absent entity decides nothing, and hides nothing else:
    - despawn: boss
    - tick: 1
    - launch: Over
    - launch: Calm
    - tick: 2
    - expect: running('Over') and running('Calm')
    - set: {fled: true}
    - tick: 1
    - expect_log: [over]
    - spawn: {prefab: Ogre, name: boss}
    - tick: 1
    - expect_log: [calm]
