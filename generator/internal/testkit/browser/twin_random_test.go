package browser

import (
	"fmt"
	"math/rand/v2"
)

// churn returns the schema of a provider whose few types refer to each other at random, after some random edits.
func churn(seed uint64, edits int) string {
	const holders = 7 // two resources, and five types
	random := rand.New(rand.NewPCG(seed, 0))
	ref := func() string { return fmt.Sprintf(`"#/types/churn:m/T%[1]d:T%[1]d"`, 2+random.IntN(holders-2)) }
	var members [holders][4]string
	var required [holders]string
	for range 30 + edits {
		choices := []string{
			"", "string", "{type: string, description: Worded.}", "{type: string, deprecationMessage: Use b instead.}", "integer",
			"{type: string, default: one}", `"#/types/churn:m/Mode:Mode"`, `{oneOf: [string, "#/types/churn:m/Mode:Mode"]}`,
			ref(), ref(), ref(), "{type: array, items: " + ref() + "}", "{type: object, additionalProperties: " + ref() + "}",
			"{oneOf: [" + ref() + ", " + ref() + "]}", "{oneOf: [" + ref() + ", " + ref() + "]}",
		}
		holder := random.IntN(holders)
		members[holder][random.IntN(4)] = choices[random.IntN(len(choices))]
		required[holder] = []string{"", "", "id"}[random.IntN(3)]
	}
	spec := "name: churn\nresources:\n"
	for i, types := range members {
		properties := "id: string"
		for k, text := range types {
			if text != "" {
				properties += fmt.Sprintf(", %c: %s", 'a'+k, text)
			}
		}
		spec += fmt.Sprintf("  churn:m/T%[1]d:T%[1]d: {properties: {%[2]s}, inputProperties: {%[2]s}, required: [%[3]s], requiredInputs: [%[3]s]}\n",
			i, properties, required[i])
		if i == 1 {
			spec += "types:\n"
		}
	}
	return spec + fmt.Sprintf("  churn:m/Mode:Mode: {type: string, enum: [{value: one}, {value: %s}]}\n", []string{"two", "three"}[edits%2])
}

type object = map[string]any

func stackOf(resources ...object) string {
	return toJSON(object{"version": 3, "deployment": object{"resources": resources}})
}

func secret(field, text string) object {
	return object{"4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", field: text}
}

// randomObject has some of the keys of churn's types, with values of any shape.
func randomObject(random *rand.Rand, depth int) object {
	made := object{}
	for _, key := range []string{"id", "a", "b", "c", "d"} {
		if random.IntN(5) < 3 {
			made[key] = randomValue(random, depth)
		}
	}
	if random.IntN(8) == 0 {
		made["__defaults"] = []string{"a"}
	}
	return made
}

func randomValue(random *rand.Rand, depth int) any {
	switch n := random.IntN(20); {
	case n == 0:
		return secret("ciphertext", "AAAA")
	case n == 1:
		return secret("plaintext", toJSON(randomValue(random, depth)))
	case n < 8 || depth == 0:
		return []any{"one", "two", "three", "", 0, 1.5, false, nil}[random.IntN(8)]
	case n < 11:
		return []any{randomObject(random, depth-1)}
	}
	return randomObject(random, depth-1)
}

// randomStack has three resources of churn's.
func randomStack(random *rand.Rand) string {
	var resources []object
	for i := range 3 {
		token := fmt.Sprintf("churn:m/T%[1]d:T%[1]d", i%2)
		resources = append(resources, object{"type": token, "inputs": randomObject(random, 3), "outputs": randomObject(random, 2)})
	}
	return stackOf(resources...)
}
