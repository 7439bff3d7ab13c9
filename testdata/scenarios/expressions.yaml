variables:
  gold: 7
  zero: 0
  half: 0.5
  word: Ünï
  spot: [3, 4]
  pause: 1.5s
  größe: 2
  maybe: {type: int}
  boss: {type: entity, value: ogre}
functions:
  weather: {returns: text, value: rain}
choosers:
  Price: [{when: [gold > 5, half < 1], value: 3}, {value: 4.5}]
  Never: [{when: gold < 0, value: 1}]
entities:
  ogre: {at: [3, 4], rotation: 90, tags: [Enemy.Big], variables: {hp: 9, friend: {type: entity, value: imp}}}
  imp: {at: [0, 0], variables: {hp: 1}, enabled: false}
  Odd.Name: {at: [1, 0]}
scenarios:
  arithmetic:
    - expect: gold + 1 == 8 and gold - 9 == -2 and gold * 3 == 21 and gold % 4 == 3 and gold / 2 == 3.5
    - expect: -gold == -7 and 2 ** 10 == 1024 and half * 4 == 2 and 5.5 % 2 == 1.5 and größe == 2 and pause * 2 == 3
    - expect: gold >= 7 and gold <= 7 and gold > 6 and gold < 8 and gold != 8 and not (gold > 7) and 'a' < 'b'
    - expect: "min(gold, 3, 5) == 3 and max(half, 0) == 0.5 and clamp(gold, 0, 5) == 5 and abs(-gold) == 7 and sign(-half) == -1"
    - expect: floor(-half) == -1 and ceil(half) == 1 and round(2.5) == 3 and int(3.9) == 3 and sqrt(gold + 9) == 4
    - expect: "abs(sin(radians(30)) - half) < 1e-12 and abs(degrees(atan2(1, 1)) - 45) < 1e-12 and lerp(2, 4, half) == 3"
    - expect: "gold in [1, 7] and gold in 1..7 and gold not in 8..9 and (gold > 9 ? 1 : half) == 0.5"
  vectors:
    - expect: "spot + [1, 1] == vec(4, 5) and spot * 2 == [6, 8] and 2 * spot / 4 == [1.5, 2] and -spot == [-3, -4]"
    - expect: "spot.x == 3 and length(spot) == 5 and normalize(spot).y == 0.8 and dot(spot, [1, 0]) == 3"
  texts:
    - expect: "word + '!' == 'Ünï!' and len(word) == 3 and upper(word) == 'ÜNÏ' and word startsWith 'Ü' and word contains 'n'"
    - expect: "int('12') == 12 and float('0.5') == half and string(gold) == '7' and weather() == 'rain'"
    - log: "${gold} ${half} ${spot} ${pause} ${boss} ${gold > 1} ${'}'} $${gold} $5"
    - expect_log: ["7 0.5 [3, 4] 1.5 ogre true } ${gold} $5"]
  text is filled in once:
    - set: {word: "$${gold}"}
    - log: "${word}"
    - expect_log: ["${gold}"]
  entities:
    - expect: boss == ogre and boss.hp == 9 and ogre.friend.hp == 1 and name(boss) == 'ogre' and entity('im' + 'p') == imp
    - expect: "position(ogre) == spot and rotation(ogre) == 90 and distance(ogre, imp) == 5 and distance(Odd.Name, [1, 2]) == 2"
    - expect: enabled(ogre) and not enabled(imp) and alive(imp) and not alive(entity('nobody')) and not has(imp.friend)
  tags:
    - expect: "tagged(ogre, 'Enemy') and tagged(ogre, 'Enemy.Big') and not tagged(ogre, 'Enemy.Bi') and not tagged('Enemy')"
    - tag: {entity: imp, tag: "Enemy.${word}"}
    - tag: Enemy.Seen
    - expect: count_tagged('Enemy') == 2 and tagged('Enemy')
    - untag: {entity: imp, tag: Enemy}
    - expect: count_tagged('Enemy') == 2
    - untag: {entity: imp, tag: Enemy.Ünï}
    - expect: count_tagged('Enemy') == 1
  choosers:
    - expect: choose('Price') == 3
    - set: {gold: 0}
    - expect: choose('Price') == 4.5
  what is not set:
    - expect: not has(maybe) and (maybe ?? 4) == 4
    - set: {maybe: 2}
    - expect: has(maybe) and (maybe ?? 4) == 2
    - unset: maybe
    - expect: not has(maybe)
  random numbers stay in range and differ:
    - repeat: 50
      do: {expect: "random() < 1 and random() != random() and random(1, 3) in 1..3"}
  each bad value fails its step:
    - invert: {log: "${gold / zero}"}
    - invert: {log: "${gold % zero}"}
    - invert: {log: "${sqrt(-half)}"}
    - invert: {log: "${9223372036854775807 + gold}"}
    - invert: {log: "${4611686018427387904 * gold}"}
    - invert: {log: "${maybe}"}
    - invert: {log: "${int(word)}"}
    - invert: {log: "${choose('Never')}"}
    - invert: {log: "${name(entity('nobody'))}"}
    - invert: {repeat: 40, do: {set: {word: "${word}${word}"}}}
    - expect_diagnostic: bad-value
    - expect_log: []
  a set is in order, and all or nothing:
    - set: {gold: 1, maybe: gold + 1}
    - expect: maybe == 2
    - invert: {set: {gold: 5, ogre.hp: 0, maybe: gold % zero}}
    - expect_diagnostic: bad-value
    - expect: gold == 1 and ogre.hp == 9
