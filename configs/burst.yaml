# The momenta of the pieces of a burst add up, as vectors, to nothing.
title: A burst into three
question: A 3.5 kg shell at rest bursts into three. A 1.0 kg piece goes east at 12 m/s, and a 2.0 kg
  piece north at 8.0 m/s. Where does the third go, and how much energy was released?
balls:
  - {name: A, mass: 1.0 kg, after: 12 m/s east}
  - {name: B, mass: 2.0 kg, after: 8.0 m/s north}
  - name: C
    mass: 3.5 kg − A.mass − B.mass
    after: {speed: ? = 40.0 m/s, angle: ? = 53.1° south of west}
explosions: {energy: ? = 536 J}
video:
  pause: 5 s
  captions:
    - {to: impact, text: "At rest, the total momentum is zero."}
    - {from: impact, text: "C's 20 kg·m/s cancels A's 12 to the east and B's 16 to the north."}
