import { Pipe, type PipeTransform } from '@angular/core';

@Pipe({ name: 'verdict', standalone: false })
export class VerdictPipe implements PipeTransform {
  transform(stars: number): string {
    return ['Not rated', 'Poor', 'Fair', 'Good', 'Very good', 'Excellent'][stars];
  }
}
