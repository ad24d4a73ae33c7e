package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// A predictCommand is what the commands that run one predictor share: the choice
// between training it and applying a saved model, and what they keep of its training.
type predictCommand struct {
	files
	predictor, model         string
	saveModel, trainingTable string

	method  predict.Method
	journal *predict.Journal
}

func (c *predictCommand) addPredictorFlags(cmd *cobra.Command, help string) {
	flags := cmd.Flags()
	flags.StringVarP(&c.predictor, "predictor", "p", "", help)
	c.addModelFlag(cmd)
	flags.StringVar(&c.saveModel, "save-model", "", "keep what the predictor learns in `FILE`")
	flags.StringVar(&c.trainingTable, "training-table", "", "write the examples that it learns from to `FILE`.arrow, or in another format of -o")
	markOutputs(cmd, "save-model", "training-table")
	config.MarkRivals(cmd, "model", "predictor", "save-model", "training-table")
}

func (c *predictCommand) addModelFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.model, "model", "", "apply the model that was saved in `FILE`, without training")
	markPaths(cmd, "model")
}

// start reads the files, and makes the method of -p or --model ready for them.
func (c *predictCommand) start(cmd *cobra.Command, job predict.Job) (*interfaces.Dataset, error) {
	name := c.predictor
	if c.model != "" {
		if c.saveModel != "" || c.trainingTable != "" {
			return nil, interfaces.Invalidf("with --model nothing is trained; leave out --save-model and --training-table")
		}
		if err := c.adoptModel(cmd); err != nil {
			return nil, err
		}
		name = predict.ModelPrefix + c.model
	}
	c.saves = c.saveModel != ""
	method, data, err := c.loadFor(cmd, name, job)
	if err != nil {
		return nil, err
	}
	if c.saves && method.Model != nil {
		return nil, interfaces.Invalidf("a saved model is not trained again; leave out --save-model")
	}
	c.method, c.journal = method.Journaled()
	c.method.Run.WantsExamples = c.trainingTable != ""
	if c.method.Model != nil {
		c.method.RecordImportances()
	}
	return data, nil
}

// adoptModel takes over the settings of the run that saved the model.
func (c *predictCommand) adoptModel(cmd *cobra.Command) error {
	saved, err := c.modelFile(c.model)
	if err != nil {
		return err
	}
	if c.predictor != "" && c.predictor != saved.Spec.Name {
		return interfaces.Invalidf("%s is a model of %s, not of %s; leave out -p", c.model, saved.Spec.Name, c.predictor)
	}
	if flag := cmd.Flag("min-size"); flag != nil && !flag.Changed {
		if size, err := strconv.Atoi(saved.Spec.Params["min_size"]); err == nil {
			c.request.MinSize = size
		}
	}
	if !cmd.Flag("seed").Changed {
		c.run.Seed = saved.Seed
	}
	return nil
}

// fit trains the method apart from applying it, if its model is to be kept.
func (c *predictCommand) fit(cmd *cobra.Command, data *interfaces.Dataset) (err error) {
	if c.saves {
		c.method, err = c.method.Fit(cmd.Context(), data)
	}
	return err
}

// keepTraining writes the model and the training table, where they are asked for.
func (c *predictCommand) keepTraining(cmd *cobra.Command) error {
	if c.saveModel != "" {
		if err := output.WriteFile(c.saveModel, c.method.Model.Write); err != nil {
			return err
		}
		c.console().Sayf("wrote the model to %s; it lists the interactions that it was fitted on, so share it only as you would those", c.saveModel)
	}
	if c.trainingTable == "" {
		return nil
	}
	examples := c.journal.Examples(c.method.Spec.Name)
	if examples == nil {
		return interfaces.Invalidf("%s recorded no training table: it learned nothing here, or does not offer one; leave out --training-table", c.method.Spec.Name)
	}
	return c.save(cmd, c.trainingTable, examples, c.methods(), nil)
}

func (c *predictCommand) methods() []predict.Method { return []predict.Method{c.method} }

// ownMethod returns a built-in classifier for the command's own use, which --set does not reach.
func (a *app) ownMethod(classifier predict.Classifier) (predict.Method, error) {
	settings, err := catalog.ParseSettings(classifier.Settings...)
	if err != nil {
		return predict.Method{}, err
	}
	resolver, err := a.host.Catalog.With(settings)
	if err != nil {
		return predict.Method{}, err
	}
	spec, err := resolver.Resolve(classifier.Name, nil)
	return a.method(spec), err
}

// modelFile reads a saved model once, though methods are resolved twice.
func (a *app) modelFile(path string) (file *predict.ModelFile, err error) {
	for _, file := range a.models {
		if file.Path == path {
			return file, nil
		}
	}
	if file, err = predict.ReadModel(path); err == nil {
		a.models = append(a.models, file)
	}
	return file, err
}
