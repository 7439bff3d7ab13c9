scenarios:
  a quest spans two levels and an opened chest stays open:
    - tick: 1
    - teleport: {entity: hero, to: [100, 110]}
    - interact: hero
    - tick: 1
    - unload: town
    - load: cave
    - tick: 1
    - expect: not alive(smith)
    - teleport: {entity: hero, to: [1100, 110]}
    - interact: hero
    - tick: 1
    - unload: cave
    - load: town
    - tick: 1
    - save_and_restore: true
    - teleport: {entity: hero, to: [100, 110]}
    - interact: hero
    - tick: 1
    - expect: gold == 100
    - load: cave
    - tick: 1
    - expect: chest.open
    - teleport: {entity: hero, to: [1100, 110]}
    - interact: hero
    - tick: 1
    - expect_log: [fetch my hammer, found Hammer]

  removals and enabled are remembered on every visit:
    - tick: 1
    - teleport: {entity: hero, to: [300, 100]}
    - tick: 1
    - teleport: {entity: hero, to: [150, 200]}
    - interact: hero
    - tick: 1
    - repeat: 3
      do:
        - unload: town
        - tick: 1
        - expect: count_tagged('Coin') == 0
        - save_and_restore: true
        - load: town
        - tick: 1
        - save_and_restore: true
        - expect: count_tagged('Coin') == 1 && gold == 1 && not enabled(door) && lever.opens == door

  a removal in the tick of the unloading counts:
    - tick: 1
    - unload: town
    - despawn: lever
    - load: town
    - tick: 2
    - expect: alive(smith) && not alive(lever)

  a level that does not remember starts afresh:
    - unload: town
    - load: dream
    - tick: 1
    - despawn: smith
    - disable: door
    - unload: dream
    - tick: 1
    - load: dream
    - expect: alive(smith) && enabled(door)

  a reference leads to a nameless point:
    - tick: 1
    - teleport: {entity: hero, to: [420, 220]}
    - tick: 1
    - expect: position(hero) == vec(50, 400)

  a turned concave volume has its hollow:
    - tick: 1
    - teleport: {entity: hero, to: [430, 350]}
    - tick: 1
    - expect: not inside(hero, yard)
    - teleport: {entity: hero, to: [430, 385]}
    - tick: 1
    - expect: inside(hero, yard)
    - unload: town
    - tick: 1
    - load: town
    - tick: 1
    - expect: inside(hero, yard)

  a drawn capsule is solid:
    - teleport: {entity: hero, to: [50, 430]}
    - push: {entity: hero, velocity: [0, 60]}
    - tick: 1s
    - expect: abs(position(hero).y - 446) < 1

  each level means its own door:
    - tick: 1
    - load: cave
    - tick: 1
    - save_and_restore: true
    - teleport: {entity: hero, to: [190, 30]}
    - interact: hero
    - tick: 1
    - expect_log: [knock at 205]
    - teleport: {entity: hero, to: [1190, 32]}
    - interact: hero
    - tick: 1
    - expect_log: [knock at 1208]
    - expect: position(door).x == 1208
    - unload: cave
    - tick: 1
    - expect: position(door).x == 205

  references stay within a map that is loaded twice:
    - tick: 1
    - load: dream
    - expect: position(lever.opens).y == 1030
    - unload: dream
    - despawn: smith
    - tick: 1
    - despawn: door
    - unload: town
    - load: dream
    - tick: 1
    - load: town
    - tick: 1
    - expect: position(lever).y == 200 && not has(lever.opens)

  a reference into another level follows its visits:
    - load: cave
    - repeat: 2
      do:
        - tick: 1
        - expect: not has(winch.opens)
        - save_and_restore: true
        - load: mine
        - expect: position(winch.opens) == vec(2008, 32)
        - unload: cave
        - load: cave
        - tick: 2
        - expect: position(winch.opens) == vec(2008, 32)
        - unload: mine

  references that scripts set are remembered:
    - load: cave
    - tick: 1
    - each: {tagged: Stone}
      as: stone
      do: {set: {chest.friend: stone, lever.opens: stone, portal.to: hero}}
    - unset: winch.opens
    - unload: cave
    - unload: town
    - tick: 1
    - save_and_restore: true
    - load: town
    - load: mine
    - load: cave
    - tick: 1
    - expect: tagged(lever.opens, 'Stone') && chest.friend == lever.opens && portal.to == hero && not has(winch.opens)
