package stack

import (
	"cmp"
	"compress/gzip"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/annals-archive/annals/generator/internal/model/usage"
)

var resources = strings.ReplaceAll(`{"resources": [
 {"type": "pulumi:providers:acme", "inputs": {"retry": "{\"limit\": 3}", "port": "80", "zone": "null island", "__internal": {"x": 1}}},
 {"type": "acme:index:Old", "delete": true, "inputs": {"name": "a"}},
 {"type": "acme:index:Bare"},
 {"type": "acme:index:Box", "delete": true, "inputs": {"former": 1}},
 {"type": "acme:index:Box", "outputs": {"arn": "a"}, "inputs": {
  "__defaults": ["name"], "name": "box-1f", "unset": null, "off": false, "none": [], "huge": 1e999, "odata.type": "a",
  "rules": [{"port": 1}, [{"action": {"__defaults": ["kind"], "kind": "a", "days": 2}}]],
  "labels": {"team": "a"}, "pools": {"blue": {"size": 1}}, "grid": {"x": [{"y": {"cell": 1}}]},
  "sealed": {SECRET, "ciphertext": "v1:a"},
  "shown": {SECRET, "plaintext": "{\"user\": \"a\"}"},
  "shownNull": {SECRET, "plaintext": "null"},
  "code": {"`+signatureKey+`": "0def7320c3a5731c473e5ecbe6d01bc7", "path": "a.zip"}}},
 {"type": "acme:index:Box", "inputs": {"second": 1}}
]}`, "SECRET", `"`+signatureKey+`": "`+secretSignature+`"`)

func read(text string) ([]usage.Use, error) { return Read("stack.json", strings.NewReader(text)) }

func gzipped(text string) string {
	var out strings.Builder
	writer := gzip.NewWriter(&out)
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return out.String()
}

func TestForms(t *testing.T) {
	export := `{"version": 3, "deployment": ` + resources + "}\n"
	checkpoint := `{"version": 3, "checkpoint": {"latest": ` + resources + `}}`
	all := []string{"pulumi:providers:acme", "acme:index:Bare", "acme:index:Box", "acme:index:Box"}
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"export":         {export, all},
		"UTF-16":         {"\xff\xfe" + strings.Join(strings.Split(export, ""), "\x00") + "\x00", all},
		"checkpoint":     {checkpoint, all},
		"gzipped":        {gzipped(checkpoint), all},
		"zstd":           {string(zstd.EncodeTo(nil, []byte(checkpoint))), all},
		"old checkpoint": {`{"latest": ` + resources + `}`, all},
		"empty stack":    {`{"version": 3, "deployment": {"manifest": {}}}`, nil},
		"never deployed": {`{"version": 3, "checkpoint": {"stack": "dev"}}`, nil},
	} {
		uses, err := read(c.text)
		var tokens []string
		for _, use := range uses {
			tokens = append(tokens, use.Token)
		}
		if err != nil || !slices.Equal(tokens, c.want) {
			t.Errorf("%s: got %v, %v", name, tokens, err)
		}
	}
}

// show writes a value as JSON would, with ? for what is unknown and no quotes.
func show(v *usage.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, show(item))
	}
	for _, key := range slices.Sorted(maps.Keys(v.Fields)) {
		parts = append(parts, key+":"+show(v.Fields[key]))
	}
	inside := strings.Join(parts, " ")
	return cmp.Or(map[usage.Shape]string{usage.Unknown: "?", usage.List: "[" + inside + "]", usage.Object: "{" + inside + "}"}[v.Shape], v.Literal)
}

func TestValues(t *testing.T) {
	uses, err := read(`{"deployment": ` + resources + `}`)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range [][2]string{
		{show(uses[0].Inputs), "{port:? retry:{limit:3} zone:null island}"},
		{show(uses[1].Inputs), "{}"},
		{show(uses[2].Inputs), "{code:? grid:{x:[{y:{cell:1}}]} huge:1e999 labels:{team:a} none:[] odata.type:a off:false " +
			"pools:{blue:{size:1}} rules:[{port:1} [{action:{days:2}}]] sealed:? shown:{user:a}}"},
		{show(uses[2].Outputs), "{arn:a}"},
	} {
		if test[0] != test[1] {
			t.Errorf("got  %s\nwant %s", test[0], test[1])
		}
	}
}

func TestErrorsQuoteNothing(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "stack.json: the file is empty",
		"{\n \"a\": §hunter2}":                "stack.json:2:7: not valid JSON",
		gzipped(`{"a": "hunter2"}`)[:25]:      "cannot read it (unexpected EOF)",
		`{"a": "hunter2`:                      "cut short",
		"{}\nhunter2":                         "stack.json:2:1: more text follows",
		`{"deployment": "hunter2"}`:           "of the wrong kind",
		`{"deployment": {"resources": [{}]}}`: "resource 1 has no type",
		`{"version": 4, "resources": [{"type": "hunter2"}]}`: `has no "deployment"`,
	} {
		_, err := read(text)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasSuffix(err.Error(), remedy) ||
			strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), "§") {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
