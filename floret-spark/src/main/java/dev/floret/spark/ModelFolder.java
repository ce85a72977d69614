package dev.floret.spark;

import dev.floret.io.FileErrors;
import dev.floret.io.ModelFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import scala.Option;

/** A saved model: Spark's metadata beside an ordinary model file, on any file system that Spark can use. */
final class ModelFolder {
    private static final String FILE = "model.json";

    private ModelFolder() {}

    static final class Writer extends MLWriter {
        private final StagedTreeModel model;
        private final byte[] json;

        Writer(StagedTreeModel model, byte[] json) {
            this.model = model;
            this.json = json;
        }

        @Override
        public void saveImpl(String folder) {
            Path file = new Path(folder, FILE);
            try (OutputStream bytes =
                    file.getFileSystem(sc().hadoopConfiguration()).create(file)) {
                bytes.write(json);
            } catch (IOException e) {
                throw FileErrors.of("write", file, e);
            }
            // The metadata comes last, so that a folder left by a failure does not load.
            DefaultParamsWriter.saveMetadata(model, folder, sparkSession());
        }
    }

    static final class Reader extends MLReader<StagedTreeModel> {
        @Override
        public StagedTreeModel load(String folder) {
            DefaultParamsReader.Metadata metadata =
                    DefaultParamsReader.loadMetadata(folder, sparkSession(), StagedTreeModel.class.getName());
            Path file = new Path(folder, FILE);
            try (InputStream bytes =
                    file.getFileSystem(sc().hadoopConfiguration()).open(file)) {
                StagedTreeModel model =
                        new StagedTreeModel(metadata.uid(), ModelFiles.read(bytes, file.toString()), List.of());
                metadata.getAndSetParams(model, Option.empty());
                return model;
            } catch (IOException e) {
                throw FileErrors.of("read", file, e);
            }
        }
    }
}
