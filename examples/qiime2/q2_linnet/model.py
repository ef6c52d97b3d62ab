# SPDX-License-Identifier: MIT
"""The artifact that holds a model. Artifacts store these names, so they must never change."""
import linnet
from qiime2.plugin import BinaryFileFormat, SemanticType, ValidationError, model

LinnetClassifier = SemanticType("LinnetClassifier")


class LinnetModelFormat(BinaryFileFormat):  # type: ignore[misc]
    def _validate_(self, level: str) -> None:
        try:
            linnet.check_model(str(self))
        except linnet.LinnetError as error:
            raise ValidationError(str(error)) from error


LinnetModelDirFmt = model.SingleFileDirectoryFormat("LinnetModelDirFmt", "model.linnet", LinnetModelFormat)
