config:
  variables: {zone: string, token: string}
provider:
  inputProperties: {zone: string, token: string}
resources:
  acme:box/crate:Crate:
    inputProperties:
      label: string
      oldLabel: string # goes
      nails: integer # is deprecated
      lid: "#/types/acme:box/CrateLid:CrateLid"
      spares: {type: array, items: "#/types/acme:box/CrateLid:CrateLid"}
      strap: "#/types/acme:box/CrateStrap:CrateStrap" # becomes a list
      seal: "#/types/acme:box/CrateSeal:CrateSeal" # its type is renamed
      tags: {type: object, additionalProperties: "pulumi.json#/Any"} # narrows to strings
      wood: "#/types/acme:box/Wood:Wood"
      trim: {oneOf: [string, "#/types/acme:box/Wood:Wood"]}
      shelf: {oneOf: [string, "#/resources/acme:box/shelf:Shelf"]} # takes only an ID
      depth: integer # takes no Output
    properties:
      label: string
      serial: string # goes
      trackingUrl: string # goes
      weight: number # may be unset
      strap: "#/types/acme:box/CrateStrap:CrateStrap"
      lid: "#/types/acme:box/CrateLid:CrateLid"
      spares: {type: array, items: "#/types/acme:box/CrateLid:CrateLid"}
      named: {type: object, additionalProperties: "#/types/acme:box/CrateLid:CrateLid"}
    required: [label, serial, trackingUrl, weight, lid, spares, named]
  acme:box/shelf:Shelf:
    inputProperties: {room: string, height: integer} # room becomes required
    methods: {measure: "acme:box/shelf:Shelf/measure", dust: "acme:box/shelf:Shelf/dust"}
  acme:box/tub:Tub: # changes only in what it takes
    inputProperties: {plug: string, depth: integer}
    properties: {depth: integer}
  acme:box/bin:Bin:
    inputProperties: {color: {type: string, default: brown}, pedal: "#/types/acme:box/BinPedal:BinPedal"} # its default changes
  acme:box/keg:Keg: {} # is deprecated
  acme:box/jar:Jar: {} # keeps its name under another token
  acme:box/chest:Chest: # gives way to Trunk
    inputProperties: {clasp: string, depth: integer}
    properties: {clasp: string, dent: "#/types/acme:box/CrateStrap:CrateStrap"}
  acme:ice-house/rack:Rack:
    inputProperties: {frost: string}
  acme:yard/drum:Drum: # goes with its module
    inputProperties: {rim: "#/types/acme:yard/DrumRim:DrumRim"}
functions:
  acme:box/getCrate:getCrate:
    inputs: {properties: {label: string, oldLabel: string}}
    outputs: {properties: {label: string, serial: string}, required: [label, serial]}
  acme:box/getStock:getStock:
    outputs: {properties: {count: integer}}
  acme:box/shelf:Shelf/measure:
    inputs: {properties: {__self__: "#/resources/acme:box/shelf:Shelf", unit: string, exact: boolean}}
    outputs: {properties: {width: number, sag: number}}
  acme:box/shelf:Shelf/dust:
    inputs: {properties: {__self__: "#/resources/acme:box/shelf:Shelf", cloth: string}}
    outputs: {properties: {done: boolean}}
types:
  acme:box/CrateLid:CrateLid: {properties: {size: string, hingePin: string}}
  acme:box/CrateStrap:CrateStrap: {properties: {width: integer}}
  acme:box/BinPedal:BinPedal: {properties: {spring: string}}
  acme:box/CrateSeal:CrateSeal: {properties: {wax: boolean}}
  acme:yard/DrumRim:DrumRim: {properties: {steel: boolean}}
  acme:box/Wood:Wood: {type: string, enum: [{value: oak}, {value: elm}]}
  acme:yard/Finish:Finish: {type: string, enum: [{value: matt}]}
