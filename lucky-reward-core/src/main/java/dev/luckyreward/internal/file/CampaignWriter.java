package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.internal.settings.FileForm;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Writes a campaign as the YAML that {@link CampaignReader} reads back as the same campaign. */
public final class CampaignWriter {
    private CampaignWriter() {}

    public static String yaml(Campaign campaign) {
        return new Dump(DumpSettings.builder()
                        .setSchema(new CoreSchema())
                        .setDefaultFlowStyle(FlowStyle.BLOCK)
                        .setSplitLines(false)
                        .setDereferenceAliases(true)
                        .build())
                .dumpToString(FileForm.of(campaign));
    }
}
