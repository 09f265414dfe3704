//go:build real

package browser

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/realpkg"
)

// realSite returns a site of one of Pulumi's providers, from npm.
func realSite(name string, versions ...string) func(testing.TB) *site {
	return shared(func(t testing.TB, dir string) {
		configure(t, dir, name)
		download(t, dir, name, versions...)
	})
}

func download(t testing.TB, dir, name string, versions ...string) {
	for _, version := range versions {
		data, err := os.ReadFile(realpkg.NPM(t, "@pulumi/"+name, version))
		must(t, err)
		write(t, filepath.Join(dir, name, name+"-"+version+".tgz"), string(data))
	}
}

var (
	dockerVersions = []string{
		"2.0.0", "2.5.0", "2.10.0", "3.0.0", "3.2.0", "3.6.1", "4.2.4", "4.4.5", "4.5.8", "4.6.2", "4.11.0", "4.11.2", "5.0.0", "5.2.0",
	}
	docker = realSite("docker", dockerVersions...)
)

func TestTwinFindsTheSameChangesOnDocker(t *testing.T) {
	t.Parallel()
	found := sameAsDiff(t, docker(t), sample(rand.New(rand.NewPCG(4, 50)), everyPair("docker", dockerVersions, ""), 50))
	if t.Logf("%d changes compared", len(found)); len(found) < 1000 {
		t.Error("so few changes cannot be those of four major versions")
	}
}

func TestSearchRanksTheObviousFirstOnGCP(t *testing.T) {
	t.Parallel()
	cases := bucketQueries("gcp")
	cases["Instance"] = []string{"compute.Instance"}
	cases["cloud run service"] = []string{"cloudrun.Service"}
	cases["template.containers.envs.name"] = []string{"cloudrunv2.Service › template.containers.envs.name"}
	finds(t, realSite("gcp", "9.37.0")(t), cases)
}
