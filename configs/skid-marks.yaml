# The length and direction of a skid tell how fast both drivers were going.
title: Skid marks at a crossroads
question: A 1200 kg car going east and an 1800 kg van going north lock together, and skid 7.0 m at
  37° north of east. The coefficient of friction is 0.70. Was either over 50 km/h?
gravity: 9.8
table: {friction: 0.70}
restitution: stick
balls:
  - name: Car
    icon: car
    mass: 1200 kg
    speed: ? = 70.4 km/h
    angle: east
    after: {distance: 7.0 m, angle: 37° north of east}
  - name: Van
    icon: lorry
    mass: 1800 kg
    speed: ? = 35.4 km/h
    angle: north
meet: {}
video:
  pause: 5 s
  captions:
    - {to: impact, text: "They will skid 7 m. Was either over 50 km/h?"}
    - {from: impact, text: "The skid gives the wreck's momentum. Its part to the east was all the car's."}
