# first.yaml with a property, a nested property and a function more.
resources:
  acme:box/crate:Crate:
    inputProperties: {label: string, lid: "#/types/acme:box/CrateLid:CrateLid", wallCount: string, paintColour: string}
    properties: {label: string}
  acme:box/barrel:Barrel:
    inputProperties: {hoops: string}
functions:
  acme:box/getCrate:getCrate:
    inputs: {properties: {label: string}}
    outputs: {properties: {full: boolean}}
types:
  acme:box/CrateLid:CrateLid: {properties: {hingeSide: {type: string, description: Where it swings.}, locked: boolean}}
