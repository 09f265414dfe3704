resources:
  acme:box/crate:Crate:
    inputProperties: {label: string, lid: "#/types/acme:box/CrateLid:CrateLid", wallCount: string}
    properties: {label: string}
  acme:box/barrel:Barrel:
    inputProperties: {hoops: string}
types:
  acme:box/CrateLid:CrateLid: {properties: {hingeSide: {type: string, description: Where it swings.}}}
