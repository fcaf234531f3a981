import { loadTranslations } from '@angular/localize';

/** By message id, as `ng extract-i18n` writes them. */
const FRENCH: Record<string, string> = {
  title: 'Liste de lecture',
  unread: '{VAR_PLURAL, plural, =0 {Tout est lu} =1 {Un livre à lire} other {{INTERPOLATION} livres à lire}}',
};

export function loadLanguage(language: string | null): void {
  if (language === 'fr') loadTranslations(FRENCH);
}
