/** Every setting of a campaign, declared once, and the forms that follow from the declarations. */
@NullMarked
package dev.luckyreward.internal.settings;

import org.jspecify.annotations.NullMarked;
