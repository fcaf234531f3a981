import { CommonModule } from '@angular/common';
import { NgModule } from '@angular/core';
import { Stars } from './stars';
import { VerdictPipe } from './verdict-pipe';

@NgModule({
  declarations: [Stars, VerdictPipe],
  imports: [CommonModule],
  exports: [Stars, VerdictPipe],
})
export class RatingModule {}
