# grown.yaml with breaking changes to both resources, a deprecation and other docs.
resources:
  acme:box/crate:Crate:
    inputProperties:
      label: string
      lid: "#/types/acme:box/CrateLid:CrateLid"
      paintColour: {type: string, deprecationMessage: Crates are bare now.}
    properties: {label: string}
  acme:box/barrel:Barrel:
    inputProperties: {hoops: string}
    requiredInputs: [hoops]
functions:
  acme:box/getCrate:getCrate:
    inputs: {properties: {label: string}}
    outputs: {properties: {full: boolean}}
types:
  acme:box/CrateLid:CrateLid: {properties: {hingeSide: {type: string, description: Where it turns.}, locked: string}}
