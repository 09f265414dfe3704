config:
  variables: {zone: string}
provider:
  inputProperties: {zone: string}
resources:
  acme:box/crate:Crate:
    inputProperties:
      label: string
      nails: {type: integer, deprecationMessage: Use glue.}
      lid: "#/types/acme:box/CrateLid:CrateLid"
      spares: {type: array, items: "#/types/acme:box/CrateLid:CrateLid"}
      strap: {type: array, items: "#/types/acme:box/CrateStrap:CrateStrap"}
      seal: "#/types/acme:box/CrateStamp:CrateStamp"
      tags: {type: object, additionalProperties: string}
      wood: "#/types/acme:box/Wood:Wood"
      trim: {oneOf: [string, "#/types/acme:box/Wood:Wood"]}
      shelf: string
      depth: {type: integer, plain: true}
    properties:
      label: string
      weight: number
      strap: {type: array, items: "#/types/acme:box/CrateStrap:CrateStrap"}
      lid: "#/types/acme:box/CrateLid:CrateLid"
      spares: {type: array, items: "#/types/acme:box/CrateLid:CrateLid"}
      named: {type: object, additionalProperties: "#/types/acme:box/CrateLid:CrateLid"}
    required: [label, lid, spares, named]
  acme:box/shelf:Shelf:
    inputProperties: {room: string, height: integer}
    requiredInputs: [room]
    methods: {measure: "acme:box/shelf:Shelf/measure"}
  acme:box/tub:Tub:
    inputProperties: {depth: integer}
    properties: {depth: integer}
  acme:box/bin:Bin:
    inputProperties: {color: {type: string, default: grey}, pedal: "#/types/acme:box/BinPedal:BinPedal"}
  acme:box/keg:Keg: {deprecationMessage: Use a tub.}
  acme:box/trunk:Trunk:
    aliases: [{type: "acme:box/chest:Chest"}]
    inputProperties: {latch: string, depth: integer}
    requiredInputs: [depth]
    properties: {latch: string}
  acme:box/pail:Pail: # is new
    inputProperties: {handle: string, litres: number, lid: "#/types/acme:box/CrateLid:CrateLid"}
    requiredInputs: [litres]
    properties: {litres: number, lid: "#/types/acme:box/CrateLid:CrateLid"}
  acme:ice-house/rack:Rack: {}
  acme:box:Jar: {aliases: [{type: "acme:box/jar:Jar"}]}
functions:
  acme:box/getCrate:getCrate:
    inputs: {properties: {aisle: string, label: string}}
    outputs: {properties: {label: string}, required: [label]}
  acme:box/getStock:getStock:
    inputs: {properties: {aisle: string}}
    outputs: {properties: {count: integer}}
  acme:box/shelf:Shelf/measure:
    inputs: {properties: {__self__: "#/resources/acme:box/shelf:Shelf", unit: string}}
    outputs: {properties: {width: number}}
types:
  acme:box/CrateLid:CrateLid: {properties: {size: string}}
  acme:box/CrateStrap:CrateStrap: {properties: {width: integer}}
  acme:box/BinPedal:BinPedal: {properties: {spring: string}, required: [spring]}
  acme:box/CrateStamp:CrateStamp: {properties: {wax: boolean}}
  acme:box/Wood:Wood: {type: string, enum: [{value: oak}, {value: ash}]}
