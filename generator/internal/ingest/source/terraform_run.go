package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// maxProviderRun bounds the printing of a schema, which takes the largest providers some seconds.
var maxProviderRun = 3 * time.Minute

// terraformTool is the tofu or terraform command.
type terraformTool struct {
	name, path string
	host       string // that it gives a short address
}

func findTerraformTool() (terraformTool, error) {
	for _, tool := range []terraformTool{{name: "tofu", host: ecosystem.OpenTofuHost}, {name: "terraform", host: ecosystem.TerraformHost}} {
		if path, err := exec.LookPath(tool.name); err == nil {
			tool.path = path
			return tool, nil
		}
	}
	return terraformTool{}, errors.New("neither tofu nor terraform is on the PATH; install one, or archive a folder of schemas with `dir:`")
}

// Fetch installs a release and runs it, to have its schema. The schema is kept, and the program is not.
func (p *provider) Fetch(ctx context.Context, r Offer, dir string) (string, error) {
	if err := validVersion(r.Version); err != nil {
		return "", err
	}
	if r.unfit != "" {
		return "", fmt.Errorf("%s; leave it out of `versions`, or put its schema from another machine in a `dir:`", r.unfit)
	}
	tool, err := findTerraformTool()
	if err != nil {
		return "", err
	}
	address, err := p.address(tool)
	if err != nil {
		return "", err
	}
	// A large provider takes most of a gigabyte of disk, and as much memory while it runs.
	p.Group.running.Lock()
	defer p.Group.running.Unlock()
	folder, err := newDestination(dir)
	if err != nil {
		return "", err
	}
	module := filepath.Join(folder, "module")
	defer os.RemoveAll(module)
	if p.Group.Note != nil {
		p.Group.Note(fmt.Sprintf("installing %s %s with %s, to run it for its schema", p.Package.Name, r.Version, tool.name))
	}
	defer p.Group.await("%s to install and run %s %s", tool.name, p.Package.Name, r.Version)()
	runner, err := p.install(ctx, tool, module, address, r.Version)
	if err != nil {
		return "", toolFailure(ctx, tool.name+" could not install it", err)
	}
	schema := filepath.Join(folder, address.Type+"-"+r.Version+".json")
	if err := printSchema(ctx, runner, schema); err != nil {
		return "", toolFailure(ctx, "it gave "+tool.name+" no schema", err)
	}
	return schema, nil
}

// install has the tool install a release for a new module. The user's settings apply, and so their mirrors and logins.
func (p *provider) install(ctx context.Context, tool terraformTool, module string, address tfaddr.Provider, version string) (*tfexec.Terraform, error) {
	type object = map[string]any
	env := map[string]string{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	delete(env, "TF_DATA_DIR") // which would lead out of the module
	env["CHECKPOINT_DISABLE"] = "1"
	if p.TokenEnv != "" {
		env[tokenVariable(p.server(address).Host)] = strings.TrimSpace(os.Getenv(p.TokenEnv))
	}
	required := object{address.Type: object{"source": address.String(), "version": version}}
	main, _ := json.Marshal(object{"terraform": object{"required_providers": required}}) // it is plain data
	files := map[string]string{"main.tf.json": string(main)}
	if p.mirror != nil {
		env["TF_CLI_CONFIG_FILE"] = filepath.Join(module, "mirror.tfrc")
		files["mirror.tfrc"] = fmt.Sprintf("provider_installation {\n  network_mirror {\n    url = %q\n  }\n}\n", p.mirror)
	}
	if err := os.MkdirAll(filepath.Join(module, "home"), 0o755); err != nil {
		return nil, err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(module, name), []byte(text), 0o644); err != nil {
			return nil, err
		}
	}
	runner, err := tfexec.NewTerraform(module, tool.path)
	if err == nil {
		_ = runner.SetWaitDelay(2 * time.Second) // Windows has no such delay, and kills at once
		err = runner.SetEnv(tfexec.CleanEnv(env))
	}
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, maxDuration)
	defer cancel()
	return runner, runner.Init(ctx, tfexec.Backend(false))
}

// printSchema runs the installed provider. It is the only code of another's that Annals runs, so it gets an empty home,
// none of the user's environment, and a time limit.
func printSchema(ctx context.Context, runner *tfexec.Terraform, path string) error {
	home := filepath.Join(runner.WorkingDir(), "home")
	env := map[string]string{"HOME": home, "USERPROFILE": home, "APPDATA": home, "PATH": "/usr/bin:/bin", "CHECKPOINT_DISABLE": "1"}
	if root := os.Getenv("SystemRoot"); root != "" { // without which no program on Windows can open a socket
		env["SystemRoot"] = root
	}
	if err := runner.SetEnv(env); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	runner.SetStdout(file)
	ctx, cancel := context.WithTimeout(ctx, maxProviderRun)
	defer cancel()
	_, err = runner.ProvidersSchema(ctx)
	return errors.Join(err, file.Close())
}

var exitStatus = regexp.MustCompile(`^exit status \d+`)

// toolFailure words what the tool printed, which is wrapped for a terminal.
func toolFailure(ctx context.Context, what string, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New(what + " in time, and was stopped; try again, or leave the release out of `versions`")
	}
	var paragraphs []string
	for paragraph := range strings.SplitSeq(exitStatus.ReplaceAllString(err.Error(), ""), "\n\n") {
		paragraphs = append(paragraphs, strings.Join(strings.Fields(paragraph), " "))
	}
	return errors.New(what + excerpt(strings.Join(paragraphs, "\n")))
}
